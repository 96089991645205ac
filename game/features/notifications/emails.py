"""Builds the two emails: the one that confirms an address, and the news of someone's games."""

from datetime import datetime

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation

from accounts import mail
from game.common.messages import msg
from game.common.translation import translate
from game.features.notifications.wording import wording
from game.models import EmailSubscription, Notice, ServiceStatus


def record_for_the_admin(problem: str, **signal: object) -> None:
    ServiceStatus.record("mail", problem)


def confirmation(subscription: EmailSubscription) -> EmailMessage:
    """It holds nothing that a visitor typed, since anyone can have it sent to any address."""
    link = settings.PUBLIC_URL + reverse("confirm-email", args=[subscription.key])
    body = render_to_string("notifications/confirm_email.txt", {"link": link})
    subject = translate(msg("Confirm your address for Kings Corner"))
    return EmailMessage(subject, body.strip(), mail.sender(), [subscription.address])


def digest(subscription: EmailSubscription, notices: list[Notice], now: datetime) -> EmailMessage:
    unsubscribe = settings.PUBLIC_URL + reverse("unsubscribe", args=[subscription.key])
    news = [
        (wording(n, n.user_id, now), settings.PUBLIC_URL + n.subject.get_absolute_url())
        for n in notices
    ]
    headline = news[0][0].title if len(news) == 1 else msg("News of your games")
    with translation.override(subscription.language):
        context = {"news": news, "unsubscribe": unsubscribe}
        body = render_to_string("notifications/news_email.txt", context)
        subject = translate(msg("{headline} · Kings Corner", headline=headline))
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    return EmailMessage(
        subject, body.strip(), mail.sender(), [subscription.address], headers=headers
    )

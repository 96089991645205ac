"""Remembers the language that someone has chosen."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from game.features.notifications.subscriptions import SESSION_KEY
from game.models import EmailSubscription, PushSubscription


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    """For this browser's pages and notifications, and the user's email."""
    language, user_id = request.POST.get("language"), request.user.pk
    if user_id and language in dict(settings.LANGUAGES):
        endpoint = request.session.get(SESSION_KEY, "")
        PushSubscription.objects.filter(user=user_id, endpoint=endpoint).update(language=language)
        EmailSubscription.objects.filter(user=user_id).update(language=language)
    return set_language(request)

"""Adds and removes the places where a user is told of their games."""

from typing import Any, Final

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import translation

from accounts.models import User
from game.common.errors import RefusedError, require
from game.common.messages import msg
from game.features.notifications import web_push
from game.models import EmailSubscription, PushSubscription, Table
from game.services import chat_and_requests
from game.store.seat_ownership import lock_user

MOST_BROWSERS: Final = 10
# Where a browser's session keeps its endpoint, so that signing out can end the subscription.
SESSION_KEY: Final = "push_endpoint"


@transaction.atomic
def add_browser(user: User, endpoint: str, p256dh: str, auth: str, site: str) -> None:
    """A browser that another user had subscribed becomes this one's. Raises RefusedError."""
    refusal = msg("This browser’s push service is not one that the site sends to.")
    require(web_push.is_push_service(endpoint), refusal, "malformed")
    if not web_push.are_valid_keys(p256dh, auth):
        raise RefusedError("malformed", msg("That subscription’s keys are not valid."))
    lock_user(user.pk)
    remove(PushSubscription.objects.filter(endpoint=endpoint).exclude(user=user))
    columns = {"p256dh": p256dh, "auth": auth, "site": site, "language": translation.get_language()}
    PushSubscription.objects.update_or_create(endpoint=endpoint, defaults={"user": user, **columns})
    for oldest in user.push_subscriptions.order_by("-renewed_at")[MOST_BROWSERS:]:
        oldest.delete()
    _show_at_tables([user.pk])


@transaction.atomic
def add_address(user: User, address: str) -> EmailSubscription:
    """It replaces the user's earlier one, and gets nothing more until it is confirmed."""
    lock_user(user.pk)
    own = EmailSubscription.objects.filter(user=user)
    remove(own.exclude(address__iexact=address))
    columns = {"address": address, "language": translation.get_language()}
    return own.get_or_create(user=user, defaults=columns)[0]


def confirm(subscription: EmailSubscription) -> None:
    EmailSubscription.objects.filter(pk=subscription.pk).update(confirmed=True)
    _show_at_tables([subscription.user_id])


@transaction.atomic
def remove(subscriptions: QuerySet[PushSubscription] | QuerySet[EmailSubscription]) -> None:
    # Locked first, so that a notice being queued for one is deleted along with it.
    if users := list(subscriptions.select_for_update().values_list("user", flat=True)):
        subscriptions.delete()
        _show_at_tables(users)


def stop_telling_this_browser(request: HttpRequest, user: User | None, **signal: object) -> None:
    if user and (endpoint := request.session.get(SESSION_KEY)):
        remove(user.push_subscriptions.filter(endpoint=endpoint))


def stop_telling_signed_out_devices(
    user: User, ended: list[dict[str, Any]], kept: list[dict[str, Any]], **signal: object
) -> None:
    """Only a subscription that is known to be another device's stays."""
    staying = {data.get(SESSION_KEY, "") for data in kept}
    staying -= {data.get(SESSION_KEY) for data in ended}
    remove(user.push_subscriptions.exclude(endpoint__in=staying))


def stop_telling_every_browser(user: User, **signal: object) -> None:
    """A new password signs devices out. One that is signed in subscribes again by itself."""
    remove(user.push_subscriptions.all())


def move_to_account(user: User, guest: User, **signal: object) -> None:
    guest.push_subscriptions.update(user=user)
    if not EmailSubscription.objects.filter(user=user).exists():
        EmailSubscription.objects.filter(user=guest).update(user=user)


def _show_at_tables(user_ids: list[int]) -> None:
    """Have open tables read again whether a nudge would reach these users."""
    chat_and_requests.revise(Table.objects.filter(seats__user__in=user_ids, finished_at=None))

"""The pages where someone chooses how to be told of their games."""

from http import HTTPStatus

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.mail.message import sanitize_address
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, ensure_csrf_cookie

from accounts import limits, mail
from accounts.guests import personal, signed_in
from accounts.models import User
from game.common import codes
from game.common.views import address_of
from game.features.notifications import emails, subscriptions
from game.models import EmailSubscription


class AddressForm(forms.Form):
    address = forms.EmailField(
        label=gettext_lazy("Your email address"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        try:
            sanitize_address(address, "utf-8")
        except ValueError as error:
            raise ValidationError(_("Enter a valid email address.")) from error
        return address


def push_state(request: HttpRequest) -> dict[str, object]:
    """For a page's script, which subscribes again if its endpoint is not this one."""
    user, endpoint = signed_in(request), request.session.get(subscriptions.SESSION_KEY)
    is_on = bool(user and endpoint and user.push_subscriptions.filter(endpoint=endpoint).exists())
    return {
        "endpoint": endpoint if is_on else None,
        "wasDropped": bool(endpoint) and not is_on,
        "hasUser": user is not None,
        "suggestsEmail": mail.is_set_up()
        and not EmailSubscription.objects.filter(user=user).exists(),
    }


@ensure_csrf_cookie
@personal
def choose(request: HttpRequest, user: User) -> HttpResponse:
    own = EmailSubscription.objects.filter(user=user)
    if "stop" in request.POST:
        subscriptions.remove(own)
        return redirect(request.get_full_path())
    subscription = own.first()
    initial = {"address": subscription.address if subscription else user.email}
    form = AddressForm(request.POST or None, initial=initial)
    if mail.is_set_up() and form.is_valid():
        if _ask_to_confirm(request, user, form.cleaned_data["address"]):
            return redirect(request.get_full_path())
        form.add_error(None, _("The email could not be sent. Check the address, or try later."))
    context = {
        "form": form if mail.is_set_up() else None,
        "subscription": subscription,
        "push": push_state(request),
        "present_at": codes.read_code(request.GET.get("table", "")),
    }
    return render(request, "notifications/choose.html", context)


@never_cache
def confirm_email(request: HttpRequest, key: str) -> HttpResponse:
    """Only a POST confirms, since mail programs fetch the links in a message."""
    subscription = _with_key(key).first()
    if subscription is None:
        message = _("Ask for a new one on the Notifications page.")
        context = {"title": _("That link has expired"), "message": message}
        return render(request, "problem.html", context, status=HTTPStatus.NOT_FOUND)
    if request.method != "POST":
        return render(request, "notifications/confirm_email.html", {"subscription": subscription})
    subscriptions.confirm(subscription)
    messages.success(request, _("You will get an email when a game over days needs you."))
    return redirect("home")


@csrf_exempt  # A mail program's Unsubscribe button posts here, with only the key.
@never_cache
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    if request.method == "POST":
        subscriptions.remove(_with_key(key))
    return render(request, "notifications/unsubscribe.html", {"is_on": _with_key(key).exists()})


def _with_key(key: str) -> QuerySet[EmailSubscription]:
    return EmailSubscription.objects.filter(key=key)


def _ask_to_confirm(request: HttpRequest, user: User, address: str) -> bool:
    limits.CONFIRMATION_EMAILS_FROM_ADDRESS.spend(address_of(request))
    limits.CONFIRMATION_EMAILS.spend(address.casefold())
    subscription = subscriptions.add_address(user, address)
    if subscription.confirmed or mail.send(emails.confirmation(subscription)):
        return True
    limits.CONFIRMATION_EMAILS.refund(address.casefold())
    subscriptions.remove(_with_key(subscription.key))
    return False

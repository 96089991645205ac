"""Registering, signing in and signing out."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import lifecycle, limits
from accounts.forms import RegisterForm, SignInForm
from accounts.guests import signed_in
from accounts.models import User
from accounts.sessions import set_session_aside
from game.common.views import address_of, posted


@contextmanager
def merging_guest(request: HttpRequest) -> Iterator[None]:
    """Around a sign-in: the browser's guest, if it has one, is merged into the new user."""
    guest, remembered = signed_in(request), dict(request.session.items())
    key = request.session.session_key or ""
    # The guest's session outlives the sign-in, in case the merge fails.
    keep_guest(request)
    yield
    if guest and guest.is_guest and (user := signed_in(request)) and user != guest:
        lifecycle.merge(guest, user, asked_from=key)
        request.session.update({k: v for k, v in remembered.items() if not k.startswith("_")})


def keep_guest(request: HttpRequest) -> None:
    """Before a sign-in: the browser's guest, if it has one, will be back after the sign-out."""
    if (user := signed_in(request)) and user.is_guest:
        set_session_aside(request)


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        user = signed_in(self.request)
        if user and user.is_guest and user.is_active and user.has_history:
            context["has_history"] = True
            context["guest_games"] = user.seats.values("table").order_by().distinct().count()
        return super().get_context_data(**context)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        if self.request.POST.get("bring_games") == "yes":
            with merging_guest(self.request):
                return super().form_valid(form)
        keep_guest(self.request)
        return super().form_valid(form)


@never_cache
@sensitive_post_parameters()
def register(request: HttpRequest) -> HttpResponse:
    guest = signed_in(request)
    if guest and not guest.is_guest:
        return redirect("account")
    # A copy, since a form writes even refused values to its instance.
    form = RegisterForm(posted(request), instance=copy(guest))
    if not form.is_valid():
        return render(request, "accounts/register.html", {"form": form})
    limits.ACCOUNTS.spend(address_of(request))
    try:
        user = form.save()
    except IntegrityError:
        form.add_error(
            "username", _("That username has just been taken. If that was you, sign in.")
        )
        return render(request, "accounts/register.html", {"form": form})
    go_on_as_registered(request, user, guest)
    messages.success(
        request,
        _("You have an account. Sign in as %(username)s on any device.")
        % {"username": user.username},
    )
    return redirect("home")


def go_on_as_registered(request: HttpRequest, user: User, guest: User | None) -> None:
    """After a `RegisterForm` is saved. `guest` is the same user as they were before, if any."""
    if guest is None:
        login(request, user)
    else:
        request.session.cycle_key()
        if user.name != guest.name:
            lifecycle.rename(user, user.name)
        lifecycle.registered.send(User, user=user)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    # A guest could never get back in, so only one who is banned anyway may sign out.
    if user and not (user.is_guest and user.is_active):
        logout(request)
    return redirect("home")

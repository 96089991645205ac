"""Registering, signing in and signing out. A guest's games always come along."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts.forms import RegisterForm, SignInForm
from accounts.guests import signed_in
from accounts.models import Eviction, User
from game import limits
from game.live import people


@contextmanager
def bringing_games(request: HttpRequest) -> Iterator[None]:
    """Around anything that may sign a guest's browser in as someone else."""
    before, remembered = signed_in(request), dict(request.session.items())
    # The request's own user is a lazy object, which follows the sign-in.
    guest = User.objects.get(pk=before.pk) if before and before.is_guest else None
    yield
    if guest and (user := signed_in(request)) and user != guest:
        people.merge(guest, user)
        request.session.update({k: v for k, v in remembered.items() if not k.startswith("_")})


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        with bringing_games(self.request):
            return super().form_valid(form)


@never_cache
@sensitive_post_parameters()
def register(request: HttpRequest) -> HttpResponse:
    guest = signed_in(request)
    if guest and not guest.is_guest:
        return redirect("account")
    # A copy, since a form writes even refused values to its instance.
    instance = User.objects.get(pk=guest.pk) if guest else None
    form = RegisterForm(request.POST if request.method == "POST" else None, instance=instance)
    if not form.is_valid():
        return render(request, "accounts/register.html", {"form": form})
    limits.ACCOUNTS.spend(request.META["REMOTE_ADDR"])
    user = form.save()
    if guest:
        request.session.cycle_key()
        people.show_anew(user)
    else:
        login(request, user)
    messages.success(request, f"You have an account. Sign in as {user.username} on any device.")
    return redirect("home")


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    # A guest could never get back in.
    if user and not user.is_guest:
        Eviction.order(user.pk)
        logout(request)
    return redirect("home")

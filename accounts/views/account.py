"""Changing and deleting one's own account, and signing its devices out."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import devices, lifecycle
from accounts.forms import DeletionForm, DetailsForm, PasswordChangeForm
from accounts.guests import SOMEONE_ELSES_FORM, personal, signed_in
from accounts.models import User
from game.common.errors import RefusedError, require
from game.common.messages import msg


@sensitive_post_parameters()
@personal
def account(request: HttpRequest, user: User) -> HttpResponse:
    form = DetailsForm(request, user)
    if not form.is_valid():
        here = request.session.session_key
        listed = sorted(devices.listed(user), key=lambda device: device.session_id != here)
        return render(request, "accounts/account.html", {"form": form, "devices": listed})
    if "email" in form.changed_data:
        User.objects.filter(pk=user.pk).update(email=form.instance.email)
    if form.cleaned_data["face"] not in ("", user.face):
        lifecycle.change_face(user, form.cleaned_data["face"])
    # Saving the same name is deliberate too: it mends one that was mistyped at a table.
    if form.instance.name != user.name or "email" not in form.changed_data:
        lifecycle.rename(user, form.instance.name)
    messages.success(request, _("Saved."))
    return redirect("account")


@require_POST
@personal
@transaction.atomic
def sign_out_device(request: HttpRequest, user: User) -> HttpResponse:
    """Any but this one, so that a guest always has a device left."""
    # With the lock, two devices can't sign each other out at the same instant.
    list(User.objects.select_for_update().filter(pk=user.pk))
    here = request.session.session_key or ""
    require(request.session.exists(here), SOMEONE_ELSES_FORM)
    number = request.POST.get("number", "")
    chosen = user.devices.filter(pk=int(number) if number.isdecimal() and len(number) < 19 else 0)
    require(not chosen.filter(session=here).exists(), msg("That is the device you are using."))
    if chosen.exists():
        devices.sign_out(user, chosen)
    messages.success(request, _("That device is signed out."))
    return redirect("account")


class ChangePassword(SuccessMessageMixin[PasswordChangeForm], PasswordChangeView):
    form_class = PasswordChangeForm
    template_name = "accounts/new_password.html"
    # There, this browser turns its notifications on again.
    success_url = reverse_lazy("home")
    success_message = _("Your password is changed, and your other devices are signed out.")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if (user := signed_in(request)) and user.is_guest:
            messages.info(request, _("A guest has no password. Make an account to choose one."))
            return redirect("register")
        return super().dispatch(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


@sensitive_post_parameters()
@personal
def delete(request: HttpRequest, user: User) -> HttpResponse:
    if user.is_guest and "password" in request.POST:
        raise RefusedError("forbidden", SOMEONE_ELSES_FORM)
    form = DeletionForm(request, user)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    lifecycle.delete(user)
    logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")

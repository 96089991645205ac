"""Changing and deleting one's own account."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts import lifecycle
from accounts.forms import DeletionForm, DetailsForm, PasswordChangeForm
from accounts.guests import SOMEONE_ELSES_FORM, personal
from accounts.models import User
from game.common.errors import RefusedError


@sensitive_post_parameters()
@personal
def account(request: HttpRequest, user: User) -> HttpResponse:
    form = DetailsForm(request, user)
    if not form.is_valid():
        return render(request, "accounts/account.html", {"form": form})
    if "email" in form.changed_data:
        User.objects.filter(pk=user.pk).update(email=form.instance.email)
    if form.cleaned_data["face"] not in ("", user.face):
        lifecycle.change_face(user, form.cleaned_data["face"])
    # Saving the same name is deliberate too: it mends one that was mistyped at a table.
    if form.instance.name != user.name or "email" not in form.changed_data:
        lifecycle.rename(user, form.instance.name)
    messages.success(request, _("Saved."))
    return redirect("account")


class ChangePassword(SuccessMessageMixin[PasswordChangeForm], PasswordChangeView):
    form_class = PasswordChangeForm
    template_name = "accounts/new_password.html"
    # There, this browser turns its notifications on again.
    success_url = reverse_lazy("home")
    success_message = _("Your password is changed, and your other devices are signed out.")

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

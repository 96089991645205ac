"""Changing and deleting one's own account."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.debug import sensitive_post_parameters

from accounts.forms import DeletionForm, DetailsForm, PasswordChangeForm
from accounts.guests import personal
from accounts.models import User
from game.live import people


@sensitive_post_parameters()
@personal
def account(request: HttpRequest, user: User) -> HttpResponse:
    form = DetailsForm(request, user)
    if not form.is_valid():
        return render(request, "accounts/account.html", {"form": form})
    if "email" in form.changed_data:
        User.objects.filter(pk=user.pk).update(email=form.instance.email)
    if form.instance.name != user.name:
        people.rename(user, form.instance.name)
    messages.success(request, "Saved.")
    return redirect("account")


class ChangePassword(SuccessMessageMixin[PasswordChangeForm], PasswordChangeView):
    form_class = PasswordChangeForm
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed, and your other devices are signed out."

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


@sensitive_post_parameters()
@personal
def delete(request: HttpRequest, user: User) -> HttpResponse:
    form = DeletionForm(request, user)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    people.delete(user)
    logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("home")

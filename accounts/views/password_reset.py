"""A forgotten password."""

from typing import Any, Final
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts import limits, mail
from accounts.forms import NewPasswordForm
from game.common.views import address_of, posted

MAIL_IS_FAILING: Final = _(
    "This site’s mail is failing, so a link may not reach you. Check the address and try again"
    " later, or ask whoever runs the site to set a new password."
)


@never_cache
def forgot(request: HttpRequest) -> HttpResponse:
    if not mail.is_set_up():
        return render(request, "accounts/forgot.html")
    form = mail.ResetForm(posted(request))
    if not form.is_valid():
        return render(request, "accounts/forgot.html", {"form": form})
    email = form.cleaned_data["email"]
    limits.RESET_EMAILS_FROM_ADDRESS.spend(address_of(request))
    limits.RESET_EMAILS.spend(email.casefold())
    if mail.would_be_accepted(email):
        form.save(
            domain_override=urlsplit(settings.PUBLIC_URL).netloc,
            subject_template_name="accounts/reset_subject.txt",
            email_template_name="accounts/reset_email.txt",
            extra_email_context={"site_url": settings.PUBLIC_URL},
        )
        if not mail.has_failed_lately():
            messages.success(
                request, _("If an account has that email, a link is on its way to it.")
            )
            return redirect("sign-in")
    form.add_error(None, MAIL_IS_FAILING)
    return render(request, "accounts/forgot.html", {"form": form})


class Reset(PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("sign-in")

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(
            self.request,
            _("Your password is changed. Sign in as %(username)s.")
            % {"username": form.user.username},
        )
        return super().form_valid(form)

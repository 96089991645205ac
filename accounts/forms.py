"""The forms of an account's pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from django import forms
from django.contrib.auth import forms as standard
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts import names
from accounts.bans import BANNED
from accounts.models import User
from game import limits
from game.refusals import RefusedError


def name_field() -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "given-name", "dir": "auto", "required": True})
    return forms.CharField(label="Your name", required=False, widget=widget)


def email_field() -> forms.EmailField:
    return forms.EmailField(
        label="Email (optional)",
        required=False,
        max_length=254,
        help_text="For signing in, and for resetting a forgotten password.",
    )


@contextmanager
def guessing(request: HttpRequest, username: str) -> Iterator[None]:
    """Counts a try at a password before it is checked, and takes that back if it was right."""
    address = request.META["REMOTE_ADDR"]
    counts = {
        limits.WRONG_PASSWORDS: f"{address} {username}",
        limits.WRONG_PASSWORDS_FROM_ADDRESS: address,
        limits.WRONG_PASSWORDS_FOR_ACCOUNT: username,
    }
    try:
        for limit, who in counts.items():
            limit.spend(who)
    except RefusedError as refusal:
        raise ValidationError(refusal.message) from refusal
    yield
    for limit, who in counts.items():
        limit.refund(who)


class SignInForm(standard.AuthenticationForm):
    mismatch = "That username and password don’t go together."

    def clean_username(self) -> str:
        """Takes the username in any case, or the email of just one account."""
        typed: str = self.cleaned_data["username"]
        accounts = User.objects.filter(is_guest=False).values_list("username", flat=True)
        for lookup in ("username", "username__iexact", "email__iexact"):
            found = accounts.filter(**{lookup: typed if lookup == "username" else typed.lower()})
            if len(matches := list(found[:2])) == 1:
                return matches[0]
        return typed.lower()

    def clean(self) -> dict[str, Any]:
        if self.errors or self.request is None:
            return self.cleaned_data
        with guessing(self.request, self.cleaned_data["username"]):
            return super().clean()

    def get_invalid_login_error(self) -> ValidationError:
        banned = User.objects.filter(
            username=self.cleaned_data["username"], is_active=False
        ).first()
        if banned and banned.check_password(self.cleaned_data["password"]):
            return ValidationError(BANNED)
        return ValidationError(self.mismatch)


class RegisterForm(standard.UserCreationForm[User]):
    """Given a guest as its instance, it makes that same user registered, games and all."""

    name = name_field()
    email = email_field()
    field_order = ("name", "username", "password1", "password2", "email")

    class Meta:
        model = User
        fields = ("name", "username", "email")
        field_classes: ClassVar = {"username": standard.UsernameField}
        error_messages: ClassVar = {
            "username": {
                "invalid": "A username is one word: letters, digits and . _ - + @, with no spaces.",
                "unique": "That username is taken.",
            }
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["username"] = ""
        self.fields["username"].help_text = "For signing in. Other players see only your name."
        self.fields["username"].widget.attrs.pop("autofocus", None)
        self.fields["password1"].help_text = "At least 8 characters."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""

    def clean_name(self) -> str:
        return names.clean_name(self.cleaned_data["name"])

    def clean_username(self) -> str:
        # SQLite ignores case only in ASCII, so "Zoë" and "ZOË" are made the same here.
        username: str = self.cleaned_data["username"].lower()
        if User.objects.filter(username__iexact=username).exists():
            raise ValidationError("That username is taken.")
        return username

    def save(self, commit: bool = True) -> User:
        user = self.instance
        if user.is_guest:
            user.is_guest, user.guest_session_hash = False, user.get_session_auth_hash()
        user.password = make_password(self.cleaned_data["password1"])
        user.save()
        return user


class DetailsForm(forms.ModelForm[User]):
    name = name_field()
    email = email_field()

    class Meta:
        model = User
        fields = ("name", "email")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.is_guest:
            del self.fields["email"]

    def clean_name(self) -> str:
        return names.clean_name(self.cleaned_data["name"])


class PasswordChangeForm(standard.PasswordChangeForm):
    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._request = request
        _word_plainly(self)

    def clean_old_password(self) -> str:
        with guessing(self._request, self.user.get_username()):
            return super().clean_old_password()


class NewPasswordForm(standard.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word_plainly(self)


class DeletionForm(forms.Form):
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self._request, self._user = request, user
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        with guessing(self._request, self._user.username):
            if not self._user.check_password(self.cleaned_data["password"]):
                raise ValidationError("That is not your password.")


def _word_plainly(form: forms.BaseForm) -> None:
    form.fields["new_password1"].help_text = "At least 8 characters."
    form.fields["new_password2"].label = "New password again"
    form.fields["new_password2"].help_text = ""

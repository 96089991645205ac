"""The forms of an account's pages."""

from collections.abc import Callable
from copy import copy
from typing import Any, ClassVar, Final

from django import forms
from django.contrib.auth import forms as standard
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import passwords
from accounts.bans import BANNED
from accounts.form_errors import refusal_as_form_error
from accounts.models import User, spellings
from game.common import names
from game.common.faces import FACE_TITLES, FACES
from game.common.translation import translate
from game.common.views import posted

NOT_ONE_WORD: Final = _("A username is one word: letters, digits and . _ - + @, with no spaces.")
TAKEN: Final = _("That username is taken.")


class NameField(forms.CharField):
    """Its value is what `cleaner` makes of the text. That also refuses an empty one."""

    def __init__(self, label: StrOrPromise, cleaner: Callable[[str], str], autocomplete: str):
        widget = forms.TextInput({"autocomplete": autocomplete, "dir": "auto", "required": True})
        super().__init__(label=label, required=False, widget=widget)
        self._cleaner = cleaner

    def clean(self, value: Any) -> str:
        with refusal_as_form_error():
            return self._cleaner(super().clean(value))


def name_field() -> NameField:
    return NameField(_("Your name"), names.clean_name, "given-name")


def face_field() -> forms.ChoiceField:
    def titles() -> list[tuple[str, str]]:
        return [(face, translate(FACE_TITLES[face])) for face in FACES]

    return forms.ChoiceField(
        label=_("Pick a face"), choices=titles, required=False, widget=forms.RadioSelect
    )


def email_field() -> forms.EmailField:
    return forms.EmailField(
        label=_("Email (optional)"),
        required=False,
        max_length=254,
        help_text=_("For signing in, and for resetting a forgotten password."),
    )


def password_field(**options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=_("Password"), strip=False, widget=widget, **options)


class SignInForm(standard.AuthenticationForm):
    """Takes a username in any case, or an email."""

    mismatch: StrOrPromise = _("That username and password don’t go together.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = standard.UsernameField(
            label=_("Username"), max_length=254, widget=forms.TextInput({"autofocus": True})
        )

    def clean(self) -> dict[str, Any]:
        if self.errors or self.request is None:
            return self.cleaned_data
        typed, password = self.cleaned_data["username"], self.cleaned_data["password"]
        opened = passwords.accounts_opened_by(self.request, typed, password)
        if not opened:
            raise self.get_invalid_login_error()
        if len(opened) > 1 and opened[0].username.lower() != typed.lower():
            raise ValidationError(
                _("Several accounts have that email. Sign in with your username.")
            )
        if not opened[0].is_active:
            raise ValidationError(translate(BANNED))
        self.confirm_login_allowed(opened[0])
        self.user_cache = opened[0]
        return self.cleaned_data

    def get_invalid_login_error(self) -> ValidationError:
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
        error_messages: ClassVar = {"username": {"invalid": NOT_ONE_WORD, "unique": TAKEN}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["username"] = ""
        self.fields["username"].help_text = _("For signing in. Other players see only your name.")
        self.fields["username"].widget.attrs.pop("autofocus", None)
        self.fields["password1"].help_text = _("At least 8 characters.")
        self.fields["password2"].label = _("Password again")
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        # SQLite ignores case only in ASCII, so "Zoë" and "ZOË" are made the same here.
        username: str = self.cleaned_data["username"].lower()
        if User.objects.filter(username__iexact=username).exists():
            raise ValidationError(TAKEN)
        return username

    def save(self, commit: bool = True) -> User:
        user = self.instance
        if user.is_guest:
            user.is_guest, user.guest_session_hash = False, user.get_session_auth_hash()
        user.password = make_password(spellings(self.cleaned_data["password1"])[0])
        # Only these, so that a ban that came meanwhile is not undone.
        changed = [*self.Meta.fields, "password", "is_guest", "guest_session_hash"]
        user.save(update_fields=changed if user.pk else None)
        return user


class DetailsForm(forms.ModelForm[User]):
    name = name_field()
    face = face_field()
    email = email_field()
    password = password_field(required=False, help_text=_("Only needed to change your email."))

    class Meta:
        model = User
        fields = ("name", "email")

    def __init__(self, request: HttpRequest, user: User) -> None:
        # A copy, since a form writes even refused values to its instance.
        super().__init__(posted(request), instance=copy(user))
        self._request, self._user = request, user
        self.fields["face"].initial = user.face
        self.order_fields(["name", "face"])
        self.fields["name"].help_text = _("Saving puts this name on your seat at every table.")
        if user.is_guest:
            del self.fields["email"], self.fields["password"]

    def clean_password(self) -> None:
        """Whoever controls the email can reset the password."""
        if "email" not in self.changed_data or "email" in self.errors:
            return
        if not self.cleaned_data["password"]:
            raise ValidationError(_("Type your password to change your email."))
        passwords.check_own_password(self._request, self._user, self.cleaned_data["password"])


class PasswordChangeForm(standard.PasswordChangeForm):
    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._request = request
        _word_plainly(self)

    def clean_old_password(self) -> str:
        assert isinstance(self.user, User)
        password: str = self.cleaned_data["old_password"]
        passwords.check_own_password(self._request, self.user, password)
        return password


class NewPasswordForm(standard.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word_plainly(self)


class DeletionForm(forms.Form):
    password = password_field()

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(posted(request))
        self._request, self._user = request, user
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        passwords.check_own_password(self._request, self._user, self.cleaned_data["password"])


def _word_plainly(form: forms.BaseForm) -> None:
    form.fields["new_password1"].help_text = _("At least 8 characters.")
    form.fields["new_password2"].label = _("New password again")
    form.fields["new_password2"].help_text = ""

"""The form that names a club."""

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.form_errors import refusal_as_form_error
from game.common.names import clean_club_name


class ClubNameForm(forms.Form):
    club_name = forms.CharField(
        label=_("The club’s name"),
        required=False,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off", "required": True}),
    )

    def clean_club_name(self) -> str:
        with refusal_as_form_error():
            return clean_club_name(self.cleaned_data["club_name"])

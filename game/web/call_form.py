"""The form that takes the link to a table's or a club's call."""

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.form_errors import refusal_as_form_error
from game.common.call_links import clean_call_link


class CallForm(forms.Form):
    call_link = forms.CharField(
        label=_("The call’s link"),
        help_text=_("You can paste the whole invitation. Leave it empty for no call."),
        required=False,
        widget=forms.Textarea({"rows": 3, "autocapitalize": "none", "spellcheck": "false"}),
    )

    def clean_call_link(self) -> str:
        with refusal_as_form_error():
            return clean_call_link(self.cleaned_data["call_link"])

"""Reads what a form that is only a button was shown for."""

from django import forms
from django.http import HttpRequest

from game.common.errors import require
from game.common.messages import msg


class ButtonForm(forms.Form):
    number = forms.IntegerField(min_value=0, max_value=2**31 - 1, required=False)


def number_in(request: HttpRequest) -> int:
    """The id or the number of a member, a season, a round or the like."""
    form = ButtonForm(request.POST)
    require(form.is_valid(), msg("That page was out of date. Open it afresh."), "malformed")
    return int(form.cleaned_data["number"] or 0)

"""The form that names a club."""

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from game.common.names import clean_club_name


class ClubNameForm(forms.Form):
    club_name = NameField(_("The club’s name"), clean_club_name, "off")

"""Asks a newcomer for a name and a face, on the pages where no table does."""

from django import forms
from django.http import HttpRequest

from accounts.forms import face_field, name_field
from accounts.guests import face_to_offer, signed_in, user_or_new_guest
from accounts.models import User
from game.common.views import posted


class IntroductionForm(forms.Form):
    """It has no fields for someone who already has a name."""

    name = name_field()
    face = face_field()

    def __init__(self, request: HttpRequest) -> None:
        self._request, user = request, signed_in(request)
        super().__init__(posted(request), initial={"face": face_to_offer(user)})
        if user and user.name:
            del self.fields["name"], self.fields["face"]

    def user(self) -> User:
        """Once the form is valid."""
        user = user_or_new_guest(self._request)
        if "name" in self.fields:
            user.name, user.chosen_face = self.cleaned_data["name"], self.cleaned_data["face"]
            user.save(update_fields=["name", "chosen_face"])
        return user

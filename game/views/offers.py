"""What the home page asks of someone who has played: their name, and to download the game."""

from typing import Final

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts import lifecycle
from accounts.forms import name_field
from accounts.guests import personal
from accounts.models import User
from game.common.views import form_page, posted, render_form

GAMES_BEFORE_OFFLINE: Final = 3
_NAME_SETTLED: Final = "name_settled"  # in the session


class NameForm(forms.Form):
    name = name_field()


def for_home_page(request: HttpRequest, user: User) -> dict[str, object]:
    """Only the browser knows whether the download can work, or is there already."""
    finished = user.outcomes.order_by()[:GAMES_BEFORE_OFFLINE].count()
    asks_name = finished and not user.name and not request.session.get(_NAME_SETTLED)
    return {
        "has_finished_a_game": finished > 0,
        "name_form": NameForm() if asks_name else None,
        "may_offer_offline": finished == GAMES_BEFORE_OFFLINE,
    }


@form_page
@personal
def give_name(request: HttpRequest, user: User) -> HttpResponse:
    """For a first name only. The account's page changes one."""
    if user.name:
        return redirect("home")
    if "decline" not in request.POST:
        form = NameForm(posted(request))
        if not form.is_valid():
            return render_form(request, "give_name.html", name_form=form)
        lifecycle.rename(user, form.cleaned_data["name"])
    request.session[_NAME_SETTLED] = True
    return redirect("home")

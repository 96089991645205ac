"""The form that makes a tournament."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from game.features.tournaments.entries import MOST_ROUNDS
from game.web.forms import RulesForm


class TournamentForm(RulesForm):
    # Not `rounds`, which is one of the house rules.
    event_rounds = forms.IntegerField(
        label=_("Rounds in the tournament"), min_value=1, max_value=MOST_ROUNDS
    )
    table_size = forms.TypedChoiceField(
        label=_("Players at each table"),
        choices=[(size, str(size)) for size in range(MIN_PLAYERS, MAX_PLAYERS + 1)],
        coerce=int,
        widget=forms.RadioSelect,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        clock = self.fields["clock"]
        assert isinstance(clock, forms.ChoiceField)
        offered: Any = clock.choices
        clock.choices = [(value, label) for value, label in offered if value != "none"]

    def fewest_players(self) -> int:
        return int(self.cleaned_data.get("table_size", MIN_PLAYERS))

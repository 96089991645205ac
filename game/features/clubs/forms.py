"""The forms that name a club and plan its game night."""

from datetime import time, timedelta
from typing import Any, Final

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from game.common.names import clean_club_name
from game.common.time_zones import known_zones
from game.features.clubs.game_nights import city_of
from game.models import GameNight

USUAL_TIME: Final = time(19)
FARTHEST_AHEAD: Final = timedelta(days=366)


class ClubNameForm(forms.Form):
    club_name = NameField(_("The club’s name"), clean_club_name, "off")


class GameNightForm(forms.Form):
    day = forms.DateField(label=_("Day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = forms.TimeField(label=_("Time"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    repeats = forms.ChoiceField(
        label=_("How often"),
        choices=[("once", _("Once")), ("weekly", _("Every week"))],
        widget=forms.RadioSelect,
    )
    # The zone that the form was shown in, which is the one that the organizer meant.
    zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: dict[str, Any] | None, planned: GameNight | None) -> None:
        zone, now = timezone.get_current_timezone_name(), timezone.now()
        day, at = timezone.localdate(now + timedelta(days=1)), USUAL_TIME
        if planned and planned.zone == zone:
            weeks = timedelta(weeks=planned.week_after(now - planned.LASTS) or 0)
            day, at = planned.day + weeks, planned.time
        elif planned:
            start = timezone.localtime(planned.next_start(now))
            day, at = start.date(), start.time()
        repeats = "weekly" if planned and planned.is_weekly else "once"
        super().__init__(data, initial={"day": day, "time": at, "repeats": repeats, "zone": zone})
        given = data.get("zone") if data else None
        self._zone = given if given in known_zones() else zone

    @property
    def city(self) -> str:
        return city_of(self._zone)

    @property
    def night(self) -> GameNight:
        """Not yet saved, and of no club."""
        chosen = self.cleaned_data
        at, is_weekly = chosen["time"].replace(second=0, microsecond=0), chosen["repeats"] != "once"
        return GameNight(day=chosen["day"], time=at, zone=self._zone, is_weekly=is_weekly)

    def clean(self) -> None:
        if self.errors:
            return
        if abs(self.night.day - timezone.localdate()) > FARTHEST_AHEAD:
            self.add_error("day", _("Choose a day within the next year."))
        elif not self.night.next_start(timezone.now()):
            self.add_error("day", _("That day and time have passed."))

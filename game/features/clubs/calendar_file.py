"""A club's game night, as an iCalendar file."""

from datetime import datetime, timedelta
from typing import Final
from zoneinfo import ZoneInfo

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from icalendar import Calendar, Event, Timezone

from game.models import GameNight

# How far ahead the file lists the zone's changes of time, for calendars that don't know the zone.
ZONE_LISTED_FOR: Final = timedelta(days=10 * 366)


def calendar_file(night: GameNight, link: str, now: datetime) -> bytes:
    """It leaves out the call's link, since calendars get shared and are never taken back."""
    calendar, event, club = Calendar(), Event(), night.club
    calendar.add("prodid", "-//Kings Corner//Game night//EN")
    calendar.add("version", "2.0")
    # With the same id and a higher sequence, a new plan's file replaces the old one's event.
    event.add("uid", salted_hmac("game night", f"{club.pk} {club.created_at}").hexdigest())
    event.add("sequence", night.pk)
    event.add("dtstamp", now)
    event.add("summary", _("Game night: %(club)s") % {"club": club.name})
    event.add("description", link)
    event.add("url", link)
    event.add("duration", night.LASTS)
    if night.is_weekly:
        zone, until = ZoneInfo(night.zone), max(night.day, now.date()) + ZONE_LISTED_FOR
        event.add("dtstart", datetime.combine(night.day, night.time, zone))
        event.add("rrule", {"freq": "weekly"})
        since = night.day - timedelta(days=2)
        calendar.add_component(Timezone.from_tzinfo(zone, night.zone, since, until))
    else:
        event.add("dtstart", night.start())
    calendar.add_component(event)
    return bytes(calendar.to_ical())

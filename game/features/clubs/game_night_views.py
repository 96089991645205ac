"""The page that sets a club's game night, and its calendar file."""

from zoneinfo import ZoneInfo

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.guests import personal
from accounts.models import User
from game.common import limits
from game.common.errors import require
from game.common.messages import msg
from game.common.views import address_of, form_page, posted, render_form
from game.features.clubs import game_nights, lookup, membership
from game.features.clubs.forms import GameNightForm
from game.features.clubs.organizer_views import organized_by
from game.web.invites import invite


@form_page
@personal
def plan(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = organized_by(user, code)
    if "call_off" in request.POST:
        game_nights.call_off(club)
        return redirect(club)
    upcoming = game_nights.upcoming(club)
    form = GameNightForm(posted(request), club.game_night if upcoming else None)
    if not form.is_valid():
        return render_form(request, "clubs/plan_night.html", club=club, form=form, night=upcoming)
    night = form.night
    game_nights.plan(club, night)
    start = night.start().astimezone(ZoneInfo(night.zone))
    told = {"time": formats.time_format(start)}
    if start.time() != night.time:
        messages.info(request, _("The clocks go forward then, so it starts at %(time)s.") % told)
    elif start.replace(fold=1).utcoffset() != start.utcoffset():
        messages.info(
            request, _("The clocks go back then. It starts at the first %(time)s.") % told
        )
    return redirect(club)


@require_safe
@personal
def as_calendar(request: HttpRequest, user: User, code: str) -> HttpResponse:
    # Imported here, since icalendar would add to the time that every process takes to start.
    from game.features.clubs.calendar_file import calendar_file  # noqa: PLC0415

    limits.COSTLY_PAGES.spend(address_of(request))
    club = lookup.club(code, user.pk)
    membership.check_member(club, user.pk)
    require(game_nights.upcoming(club), msg("No game night is planned."), "not_found")
    link = invite(request, club.get_absolute_url()).url
    return HttpResponse(
        calendar_file(club.game_night, link, timezone.now()),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="game-night.ics"'},
    )

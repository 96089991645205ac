"""A club's standings, as a page and as a file."""

import csv
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.guests import personal
from accounts.models import User
from game.clubs import membership
from game.clubs.standings import ASSUMED_GAMES, Standings
from game.common import limits
from game.models import Club
from game.web.clubs import lookup

# A spreadsheet would run a cell that starts with one of these as a formula.
_FORMULA_STARTS: Final = tuple("=+-@")


@require_safe
@personal
def page(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = _own_club(request, user, code)
    standings = Standings(club)
    context = {
        "club": club,
        "season": standings.of_season(club.season),
        "all_time": standings.of_all_time() if club.season > 1 else [],
        "past_winners": standings.past_winners(),
        "assumed_games": ASSUMED_GAMES,
    }
    return render(request, "clubs/standings.html", context)


@require_safe
@personal
def as_csv(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = _own_club(request, user, code)
    standings = Standings(club)
    tables = {str(number): standings.of_season(number) for number in range(club.season, 0, -1)}
    headers = {"Content-Disposition": 'attachment; filename="standings.csv"'}
    response = HttpResponse(content_type="text/csv; charset=utf-8", headers=headers)
    response.write("\ufeff")  # without which Excel garbles accents
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([_("Season"), _("Place"), _("Name"), _("Games"), _("Wins"), _("Score")])
    for season, lines in (tables | {_("All time"): standings.of_all_time()}).items():
        for line in lines:
            totals = line.totals
            writer.writerow(
                [season, line.place, _as_text(line.name), totals.games, totals.wins, totals.score]
            )
    return response


def _as_text(name: str) -> str:
    """An apostrophe keeps a name from being read as a formula, a number or a date."""
    return f"'{name}" if name.startswith(_FORMULA_STARTS) or name[:1].isdigit() else name


def _own_club(request: HttpRequest, user: User, code: str) -> Club:
    limits.COSTLY_PAGES.spend(request.META["REMOTE_ADDR"])
    club = lookup.club(code, user.pk)
    membership.check_member(club, user.pk)
    return club

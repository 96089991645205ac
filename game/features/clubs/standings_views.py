"""A club's standings, as a page and as a file."""

import csv
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import formats
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.guests import personal
from accounts.models import User
from game.common import limits
from game.common.views import address_of
from game.features.clubs import lookup, membership, standings
from game.models import Club

# A spreadsheet would run a cell that starts with one of these as a formula.
_FORMULA_STARTS: Final = tuple("=+-@")


class _Number(float):
    """Written in the reader's language. As text, it would be given quotes."""

    def __str__(self) -> str:
        return formats.number_format(float(self), decimal_pos=1)


@require_safe
@personal
def page(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = _own_club(request, user, code)
    context = {
        "club": club,
        "season": standings.of_this_season(club),
        "all_time": standings.of_all_time(club) if club.season > 1 else [],
        "past_seasons": standings.of_past_seasons(club).items(),
    }
    return render(request, "clubs/standings.html", context)


@require_safe
@personal
def as_csv(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = _own_club(request, user, code)
    seasons = {club.season: standings.of_this_season(club), **standings.of_past_seasons(club)}
    tables = {str(number): lines for number, lines in seasons.items()}
    headers = {"Content-Disposition": 'attachment; filename="standings.csv"'}
    response = HttpResponse(content_type="text/csv; charset=utf-8", headers=headers)
    response.write("\ufeff")  # without which Excel garbles accents
    # Where numbers have a decimal comma, a spreadsheet expects semicolons between cells.
    delimiter = ";" if formats.get_format("DECIMAL_SEPARATOR") == "," else ","
    writer = csv.writer(response, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([_("Season"), _("Place"), _("Name"), _("Games"), _("Wins"), _("Score")])
    for season, lines in (tables | {_("All time"): standings.of_all_time(club)}).items():
        for line in lines:
            name = _as_text(line.shown_name)
            writer.writerow([season, line.place, name, line.games, line.wins, _Number(line.score)])
    return response


def _as_text(name: str) -> str:
    """An apostrophe keeps a name from being read as a formula, a number or a date."""
    return f"'{name}" if name.startswith(_FORMULA_STARTS) or name[:1].isdigit() else name


def _own_club(request: HttpRequest, user: User, code: str) -> Club:
    limits.COSTLY_PAGES.spend(address_of(request))
    club = lookup.club(code, user.pk)
    membership.check_member(club, user.pk)
    return club

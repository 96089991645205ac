"""A club's standings: this season's and all time's from its outcomes, and past ones as stored."""

from collections import defaultdict

from django.db import transaction
from django.db.models import Count, Q, QuerySet, Sum

from accounts.models import User
from game.common.errors import require
from game.common.messages import msg
from game.features.clubs import membership
from game.models import Club, Outcome, SeasonStanding


def of_this_season(club: Club) -> list[SeasonStanding]:
    return _ranked(club, club.outcomes.filter(season=None))


def of_all_time(club: Club) -> list[SeasonStanding]:
    return _ranked(club, club.outcomes.all())


def of_past_seasons(club: Club) -> dict[int, list[SeasonStanding]]:
    """The latest season first."""
    seasons = defaultdict(list)
    for line in club.past_standings.select_related("user").order_by("-season", "pk"):
        seasons[line.season].append(line)
    return seasons


@transaction.atomic
def start_season(club: Club, after: int) -> None:
    """`after` is the season to end, so that a second tap does nothing."""
    club = membership.lock(club)
    if after != club.season:
        return
    User.lock_active(club.members.values_list("user", flat=True))
    club.outcomes.filter(season=None).update(season=after)
    final = _ranked(club, club.outcomes.filter(season=after))
    require(final, msg("This season has no games yet."), "illegal")
    SeasonStanding.objects.bulk_create(final)
    Club.objects.filter(pk=club.pk).update(season=after + 1)


def _ranked(club: Club, outcomes: QuerySet[Outcome]) -> list[SeasonStanding]:
    """The members, and those who play on their devices, best first. The lines are not saved."""
    members = {member.user_id: member for member in club.members}
    lines: dict[tuple[int, bool, str], SeasonStanding] = {}
    placed = outcomes.exclude(points=None).values_list("user", "shares_device", "name").order_by()
    for user_id, shares, name, games, wins, seconds, points in placed.annotate(
        games=Count("*"),
        wins=Count("won", filter=Q(won=True)),
        seconds=Count("place", filter=Q(place=2, ending="played")),
        total=Sum("points"),
    ):
        if member := members.get(user_id):
            name, who = name if shares else "", {"user": member.user, "joined": member.pk}
            new = SeasonStanding(club=club, shares_device=shares, name=name, **who)
            line = lines.setdefault((user_id, shares, name), new)
            line.games, line.wins = line.games + games, line.wins + wins
            line.points += points
            line.second_places += seconds
    ranked = sorted(
        (lines[key] for key in sorted(lines)), key=lambda each: (-each.score, -each.wins)
    )
    scores = [line.score for line in ranked]
    for line in ranked:
        line.season, line.place = club.season, 1 + scores.index(line.score)
    return ranked

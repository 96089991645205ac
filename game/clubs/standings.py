"""A club's standings, for each season and for all time."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, NamedTuple

from django.db.models import Count, Q, Sum

from game.clubs import points
from game.common.faces import default_face
from game.models import Club

# Everyone is counted as having played this many games of average points as well, so that one lucky
# game does not top the table, and playing more is by itself no gain.
ASSUMED_GAMES: Final = 4


class Player(NamedTuple):
    user_id: int
    sharer: str  # the name of someone else who plays on the user's device


class Totals(NamedTuple):
    games: int = 0
    wins: int = 0
    points: int = 0

    @property
    def score(self) -> float:
        """To the one decimal that is shown, so that those who look tied are."""
        return round(
            (self.points + ASSUMED_GAMES * points.AVERAGE) / (self.games + ASSUMED_GAMES), 1
        )


@dataclass(frozen=True)
class Line:
    place: int
    player: Player
    name: str
    face: str
    totals: Totals


class Standings:
    """They list members only, and read every season with one query."""

    def __init__(self, club: Club) -> None:
        self._users = {each.user_id: each.user for each in club.memberships.select_related("user")}
        self._current = {each.user_id for each in club.members}
        self._season = club.season
        self._by_season: dict[int, dict[Player, Totals]] = defaultdict(dict)
        rows = club.results.values_list("season", "user", "sharer").order_by()
        for season, user, sharer, *totals in rows.annotate(
            games=Count("*"), wins=Count("won", filter=Q(won=True)), total=Sum("points")
        ):
            if user in self._users:
                self._by_season[season][Player(user, sharer)] = Totals(*totals)

    def of_season(self, season: int) -> list[Line]:
        """A past season keeps those who have since been removed."""
        return self._ranked(self._by_season[season].items(), is_past=season < self._season)

    def of_all_time(self) -> list[Line]:
        added: dict[Player, Totals] = defaultdict(Totals)
        for season in self._by_season.values():
            for player, totals in season.items():
                added[player] = Totals(*map(sum, zip(added[player], totals, strict=True)))
        return self._ranked(added.items(), is_past=False)

    def past_winners(self) -> list[tuple[int, list[Line]]]:
        """The latest season first."""
        seasons = sorted((n for n in self._by_season if n < self._season), reverse=True)
        return [(n, [line for line in self.of_season(n) if line.place == 1]) for n in seasons]

    def _ranked(self, rows: Iterable[tuple[Player, Totals]], is_past: bool) -> list[Line]:
        listed = [row for row in rows if is_past or row[0].user_id in self._current]
        listed.sort(key=lambda row: (-row[1].score, row[0]))
        scores, lines = [totals.score for _, totals in listed], list[Line]()
        for player, totals in listed:
            user = self._users[player.user_id]
            name = player.sharer or user.name
            face = default_face(len(name)) if player.sharer else user.face
            lines.append(Line(1 + scores.index(totals.score), player, name, face, totals))
        return lines

"""The parts of a tournament's page and of its television, which are kept current."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from typing import Final

from django.db.models import Q, QuerySet

from accounts.models import User
from game.common import news
from game.common.errors import RefusedError, require
from game.common.names import told_apart
from game.features.tournaments import entries, rounds
from game.models import FormerClubCode, Pairing, Table, Tournament
from game.services.feeds import Feed, Reader
from game.web.invites import invite_from
from game.web.open_tables import OpenTables

PODIUM_PLACES: Final = 3


@dataclass(frozen=True)
class Line:
    place: int
    user: User | None
    name: str
    points: int
    wins: int


def own_table(tournament: Tournament, user_id: int | None) -> Table | None:
    """In this round, while its game goes on and the seat is still the user's."""
    own = _tables(tournament).filter(finished_at=None, seats__user=user_id or 0, seats__left=False)
    return own.first()


def lines(tournament: Tournament) -> list[Line]:
    users = {each.pk: each.user for each in tournament.players.select_related("user")}
    names = dict(zip(users, told_apart(map(tournament.club.name_of, users.values())), strict=True))
    return [
        Line(each.place, users[each.player], names[each.player], each.points, each.wins)
        for each in rounds.current_standings(tournament, list(users))
    ]


def _tables(tournament: Tournament) -> QuerySet[Table]:
    seated = Pairing.objects.filter(entrant__tournament=tournament, round=tournament.round)
    return Table.objects.filter(pk__in=seated.values("table")).order_by("pk")


class _ByLink(Feed[tuple[Tournament, str]]):
    """Its subject is a tournament, and the code by which the page was opened."""

    def __init__(self, subject: tuple[Tournament, str], user_ids: Collection[int]) -> None:
        super().__init__(subject, user_ids)
        self.tournament = tournament = subject[0]
        self.is_over = tournament.phase == Tournament.Phase.FINISHED
        can_be_joined = not self.is_over and tournament.round < tournament.rounds
        self.shared = {"tournament": tournament, "can_be_joined": can_be_joined}

    @classmethod
    def find(cls, name: str) -> tuple[Tournament, str]:
        former = FormerClubCode.objects.filter(code=name).values("tournament")
        for found in Tournament.objects.filter(Q(code=name) | Q(pk__in=former)).select_related(
            "club"
        ):
            return found, name
        raise RefusedError("not_found", entries.NO_SUCH_TOURNAMENT)

    def personal(self, reader: Reader) -> dict[str, Hashable]:
        """Only a member's page follows a renewed link, which would otherwise reach everyone."""
        tournament, code = self.subject
        may_see = code == tournament.code or reader.user_id in tournament.club.member_ids
        require(may_see, entries.NO_SUCH_TOURNAMENT, "not_found")
        return {}

    def topics(self, reader: Reader) -> Iterable[str]:
        return news.club(self.tournament.club_id), news.club_games(self.tournament.club_id)


class StandingsFeed(_ByLink):
    templates = ("tournaments/stage.html", "tournaments/standings.html", "tournaments/qr_code.html")

    def __init__(self, subject: tuple[Tournament, str], user_ids: Collection[int]) -> None:
        super().__init__(subject, user_ids)
        standings = lines(self.tournament)
        placed = [line for line in standings if line.points and line.place <= PODIUM_PLACES]
        self.shared |= {
            "standings": standings,
            "podium": placed if self.is_over else [],
            "tables_playing": _tables(self.tournament).filter(finished_at=None).count(),
        }

    def topics(self, reader: Reader) -> Iterable[str]:
        return [news.club(self.tournament.club_id)]


class EntryFeed(_ByLink):
    """What the reader can do there."""

    templates = ("tournaments/own_part.html", "tournaments/invite.html", "tournaments/more.html")

    def __init__(self, subject: tuple[Tournament, str], user_ids: Collection[int]) -> None:
        super().__init__(subject, user_ids)
        playing = _tables(self.tournament).filter(finished_at=None).prefetch_related("seats")
        self._games = OpenTables(playing)
        self._entered = set(self.tournament.to_be_seated.values_list("user", flat=True))
        self.shared |= {
            "fewest_players": entries.FEWEST_PLAYERS,
            "can_start": len(self._entered) >= entries.FEWEST_PLAYERS,
        }

    def personal(self, reader: Reader) -> dict[str, Hashable]:
        members, games = self.tournament.club.member_ids, self._games.seen_by(reader.user_id)
        return super().personal(reader) | {
            "games": games,
            "own_table": next((game.table for game in games if game.is_own), None),
            "is_entered": reader.user_id in self._entered,
            "is_member": reader.user_id in members,
            "is_organizer": [reader.user_id] == members[:1],
            "link": invite_from(reader.origin, self.tournament.get_absolute_url()),
        }

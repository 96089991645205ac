"""The parts of a club's page, and the list of clubs on the home page, which are kept current."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from typing import Final, NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from game.common import news, sql
from game.common.errors import RefusedError
from game.engine.choosing import rules_name
from game.engine.scoring import SYSTEMS
from game.features.clubs import activity, game_nights, lookup, membership, standings
from game.features.notifications.alerts import STILL_WAITING_FOR
from game.models import Club, FormerClubCode, Invitation, Tournament
from game.services import presence, small_tables
from game.services.feeds import Feed, Reader
from game.services.own_tables import open_in_clubs
from game.services.small_tables import SmallTable
from game.web.invites import invite_from
from game.web.open_tables import OpenTable, OpenTables

MOST_GAMES_SHOWN: Final = 20
MOST_BOARDS_SHOWN: Final = 6
FACES_SHOWN: Final = 12
LINES_SHOWN: Final = 50
LEADERS_SHOWN: Final = 5
TOURNAMENTS_SHOWN: Final = 6


class _ForMembers(Feed[Club]):
    def __init__(self, club: Club, user_ids: Collection[int]) -> None:
        super().__init__(club, user_ids)
        self.shared = {"club": club}
        self.member_ids = club.member_ids

    @classmethod
    def find(cls, name: str) -> Club:
        """By an old link too, which `personal` then allows only to members."""
        former = FormerClubCode.objects.filter(code=name, tournament=None).values("club")
        for club in Club.objects.filter(Q(code=name) | Q(pk__in=former)).select_related(
            "game_night"
        ):
            return club
        raise RefusedError("not_found", lookup.NO_SUCH_CLUB)

    def personal(self, reader: Reader) -> dict[str, Hashable]:
        if reader.user_id not in self.member_ids:
            raise RefusedError("forbidden", membership.ONLY_MEMBERS)
        return {}

    def topics(self, reader: Reader) -> Iterable[str]:
        return [news.club(self.subject.pk)]


class ClubFeed(_ForMembers):
    templates = (
        "clubs/title.html",
        "clubs/night.html",
        "clubs/details.html",
        "clubs/invite.html",
        "clubs/leaders.html",
        "clubs/organizing.html",
        "clubs/leaving.html",
    )

    def __init__(self, club: Club, user_ids: Collection[int]) -> None:
        super().__init__(club, user_ids)
        usual, self.room = club.usual_settings, activity.room_of(club)
        self.shared |= {
            "leaders": standings.of_this_season(club)[:LEADERS_SHOWN],
            "night": game_nights.upcoming(club),
            "usual": usual,
            "rules_name": rules_name(usual.rules),
            "scoring": SYSTEMS[usual.rules.scoring].title,
            "is_only_member": len(self.member_ids) == 1,
        }

    def personal(self, reader: Reader) -> dict[str, Hashable]:
        return super().personal(reader) | {
            "is_organizer": reader.user_id == self.member_ids[0],
            "link": invite_from(reader.origin, self.subject.get_absolute_url()),
        }


class ClubGame(NamedTuple):
    listing: OpenTable
    board: SmallTable | None
    is_invited: bool

    @property
    def wants_the_reader(self) -> bool:
        return self.listing.is_own or (self.is_invited and self.listing.has_room)

    @property
    def was_just_dealt_in(self) -> bool:
        """If so, the page goes to the table by itself."""
        table = self.listing.table
        is_new = timezone.now() - table.created_at < STILL_WAITING_FOR
        return self.is_invited and self.listing.is_own and is_new and not table.days


class GamesFeed(_ForMembers):
    templates = ("clubs/games.html",)
    most_of_a_core = 0.1

    def __init__(self, club: Club, user_ids: Collection[int]) -> None:
        super().__init__(club, user_ids)
        has_invited = Exists(Invitation.objects.filter(table=OuterRef("pk")))
        found = open_in_clubs([club.pk]).annotate(has_invited=has_invited).prefetch_related("seats")
        games = list(found.order_by("-status", "-pk")[:MOST_GAMES_SHOWN])
        self._games = OpenTables(games)
        dealt = [table for table in games if table.is_dealt][:MOST_BOARDS_SHOWN]
        self._boards = {board.id: board for board in small_tables.seen_by(None, dealt)}
        # Not each play, since every member's list would be rendered again for it.
        plays = set(map(news.plays, self._boards))
        self._topics = set(small_tables.topics(self._boards.values())) - plays
        invitations = Invitation.objects.filter(table__in=[t for t in games if t.has_invited])
        self._invited = set(invitations.values_list("table", "user"))
        is_over = Q(phase=Tournament.Phase.FINISHED)
        events = club.tournaments.exclude(is_over, round=0).annotate(is_over=is_over)
        self.shared["tournaments"] = [
            (each, each.players.count())
            for each in events.order_by("is_over", "-pk")[:TOURNAMENTS_SHOWN]
        ]

    def personal(self, reader: Reader) -> dict[str, Hashable]:
        games = [
            ClubGame(each, self._boards.get(pk), (pk, reader.user_id) in self._invited)
            for each in self._games.seen_by(reader.user_id)
            for pk in [each.table.pk]
        ]
        games.sort(key=lambda game: not game.wants_the_reader)
        return super().personal(reader) | {"games": tuple(games)}

    def topics(self, reader: Reader) -> Iterable[str]:
        return [*super().topics(reader), news.club_games(self.subject.pk), *self._topics]


class MembersFeed(_ForMembers):
    templates = ("clubs/members.html", "clubs/new_game.html")

    def __init__(self, club: Club, user_ids: Collection[int]) -> None:
        super().__init__(club, user_ids)
        here, members = presence.online().union(user_ids), list(club.members)
        listed = sorted(((each, each.user_id in here) for each in members), key=lambda m: not m[1])
        people_here = sum(is_here and not each.user.is_bot for each, is_here in listed)
        self.shared |= {
            "members": listed[:FACES_SHOWN],
            "more_members": listed[FACES_SHOWN:],
            "organizer": next(iter(members), None),
            "can_deal_in": people_here > 1,
            "is_slow": bool(club.usual_settings.days),
        }
        self._topics = frozenset([news.club(club.pk), *map(news.presence, self.member_ids)])

    def topics(self, reader: Reader) -> frozenset[str]:
        return self._topics


class ChatFeed(_ForMembers):
    templates = ("clubs/lines.html",)

    def __init__(self, club: Club, user_ids: Collection[int]) -> None:
        super().__init__(club, user_ids)
        lines = list(activity.lines_of(club)[:LINES_SHOWN])
        self.shared |= {"lines": lines, "lines_shown": LINES_SHOWN}
        activity.note_read(club, user_ids, lines[0].pk if lines else 0)

    def topics(self, reader: Reader) -> Iterable[str]:
        return [*super().topics(reader), news.club_chat(self.subject.pk)]


@dataclass(frozen=True)
class ClubNews:
    name: str
    code: str
    unread: int
    games_to_join: int


_OWN_CLUBS: Final = """
    SELECT m.user_id, c.id, c.name, c.code,
        (SELECT COUNT(*) FROM game_clubchatline l
            WHERE l.club_id = c.id AND l.id > m.read_line AND l.user_id <> m.user_id),
        EXISTS (SELECT 1 FROM game_table t
            WHERE t.club_id = c.id AND t.finished_at IS NULL AND t.dealt_at IS NULL)
    FROM game_membership m JOIN game_club c ON c.id = m.club_id
    WHERE m.user_id IN ({}) AND NOT m.removed ORDER BY m.id
"""


class OwnClubsFeed(Feed[str]):
    templates = ("parts/own_clubs.html",)

    def __init__(self, name: str, user_ids: Collection[int]) -> None:
        super().__init__(name, user_ids)
        self._clubs: dict[int | None, dict[int, ClubNews]] = {}
        own = sql.select(_OWN_CLUBS.format(sql.id_list(user_ids))) if user_ids else []
        seated = {}
        if with_games := {club_id for _, club_id, *_, has_games in own if has_games}:
            waiting = open_in_clubs(with_games).filter(dealt_at=None)
            seated = OpenTables(waiting.prefetch_related("seats")).owners
        for user_id, club_id, club_name, code, unread, _ in own:
            to_join = sum(t.club_id == club_id and user_id not in at for t, at in seated.items())
            self._clubs.setdefault(user_id, {})[club_id] = ClubNews(
                club_name, code, unread, to_join
            )

    def personal(self, reader: Reader) -> dict[str, Hashable]:
        return {"clubs": tuple(self._clubs.get(reader.user_id, {}).values())}

    def topics(self, reader: Reader) -> Iterable[str]:
        yield from (news.user(reader.user_id), news.seen_by(reader.user_id))
        for club_id in self._clubs.get(reader.user_id, ()):
            yield from (news.club(club_id), news.club_games(club_id), news.club_chat(club_id))

"""Random histories, played through real seating. Whatever happens, every reader agrees."""

import os
from collections import defaultdict
from contextlib import suppress
from random import Random

import pytest

from accounts import lifecycle
from game.common.errors import RefusedError
from game.features.clubs import membership, standings
from game.features.ratings import updates
from game.features.tournaments import rounds
from game.models import Outcome, RatedGame, Rating, Table
from game.services import unfinished_games
from game.services.blocking_table import BlockingTable
from game.table.outcomes import verdict
from tests.results import readers
from tests.support.family import Member
from tests.support.games import Game

HISTORIES = int(os.environ.get("HISTORIES", "8"))
GAMES = 6


class History:
    def __init__(self, seed):
        self.luck, self.games = Random(seed), []
        self.people = [Member(f"Player {number}") for number in range(8)]
        self.keeper = Member("Organizer")  # who never plays, and so can always read the standings
        self.club = membership.create(self.keeper.user, None, "Club")
        self.past = {}  # each season's standings, as they were when it ended

    def play_a_game(self):
        luck, kind = self.luck, self.luck.choice(["own", "club", "listed", "quick", "tournament"])
        removed = self.club.memberships.filter(removed=True).values_list("user", flat=True)
        welcome = [each for each in self.people if each.user.pk not in removed]
        if len(welcome) < 4:
            return
        members = luck.sample(welcome, 4 if kind == "tournament" else luck.randint(2, 4))
        rules = luck.choice(
            [{}, {}, {"scoring": "elimination", "target": 6}, {"scoring": "corners"}]
        )
        club = self.club if kind in ("club", "tournament") else None
        computers = ["easy"] * luck.randint(0, 1)
        game = Game(kind, 0, *computers, members=members, club=club, clock=600, rules=rules)
        self.games.append(game)
        for _ in range(luck.randint(0, 5)):
            goal = game.state.version + luck.randint(0, 8)
            game.advance(lambda state, goal=goal: state.version >= goal, luck.randrange(2))
            if game.state.phase != "finished":
                with suppress(RefusedError):
                    self._something_happens(game, luck.randrange(len(members)))
            if luck.random() < 0.5:
                game.run_jobs()
        game.finish(luck.randrange(len(members)))

    def _something_happens(self, game, seat):  # noqa: C901
        member, state = game.members[seat], game.state
        if member not in self.people:
            return
        match self.luck.randrange(11):
            case 0:
                game.send(seat, "leave")
            case 1:
                unfinished_games.give_up(game.table, member.user)
            case 2 | 3 if state.deadline:
                game.wait(seconds=605 * self.luck.randint(1, 4))
            case 4:
                game.clock.skip(121)
                game.send(seat, "stand_in", seat=state.turn or 0)
            case 5:
                game.send(seat, "sit")
            case 6 if seat not in state.people and state.host is not None:
                self._someone_takes_over(game, seat)
            case 7 if membership.of(self.club, member.user.pk):
                membership.set_removed(self.club, membership.of(self.club, member.user.pk).pk, True)
            case 8:
                self.people.remove(member)
                lifecycle.delete(member.user)
            case 9 if game.tournament:
                rounds.end_round(game.tournament, game.organizer, 1, game.clock)
            case 9:
                game.send(seat, "stop")
            case 10:
                self.club.refresh_from_db()
                standings.start_season(self.club, self.club.season)
                self.past[self.club.season] = self.stored_season(self.club.season)

    def _someone_takes_over(self, game, seat):
        seated = game.table.seats.filter(left=False).values_list("user", flat=True)
        host = game.table.seats.get(number=game.state.host).user_id
        game.ask_for(seat, self.luck.choice([p for p in self.people if p.user.pk not in seated]))
        game.admit(by=[each.user.pk for each in game.members].index(host))

    def stored_season(self, season):
        lines = self.club.past_standings.filter(season=season).order_by("pk")
        return list(lines.values_list("place", "games", "wins", "points"))


def ratings():
    return list(Rating.objects.order_by("pk").values()), list(
        RatedGame.objects.order_by("pk").values()
    )


@pytest.mark.parametrize("seed", range(HISTORIES))
def test_all_readers_agree_and_a_rebuild_changes_nothing(seed):
    history = History(seed)
    for _ in range(GAMES):
        history.play_a_game()
    for game in history.games:
        check_game(game, history)
    for member in history.people:
        check_person(member, history)
    for season, lines in history.past.items():
        assert history.stored_season(season) == lines

    written = ratings()
    Rating.objects.update(mu=0, games=0)
    updates.rebuild()
    assert ratings() == written


def check_game(game, history):
    """The stored rows are what the log gives. The frame, the API and the tournament show them."""
    context = BlockingTable(game.table).context()
    assert context.owners.verdict == verdict(context.state)
    rows = list(game.table.outcomes.order_by("seat", "number"))
    users = [row.user_id for row in rows if row.user_id]
    assert len(users) == len(set(users))
    shown = [{"seat": r.seat, "ending": r.ending, "place": r.place, "won": r.won} for r in rows]
    assert game.frame(0)["outcomes"] == shown
    for row in rows:
        assert not (row.won and row.ending != "played")
        assert not (row.points and row.ending != "played")
        assert row.place == 1 or not row.won
    for member in set(game.members).intersection(history.people):
        if Table.played_by(member.user).filter(pk=game.table.pk).exists():
            assert readers.from_the_api(member, game.table) == shown
    if game.tournament:
        lines = readers.from_the_tournament(history.keeper, game.tournament)
        scored = [(row.points or 0, row.won) for row in rows]
        assert sorted(lines.values()) == sorted(scored + [(0, 0)] * (4 - len(rows)))


def check_person(member, history):
    own = list(Outcome.objects.filter(user=member.user))
    assert readers.from_history(member) == {r.table_id: (r.ending, r.won, r.counts) for r in own}
    record = [row.won for row in own if row.counts]
    assert readers.from_the_profile(member) == (len(record), sum(record))
    changes = defaultdict(float, member.user.rated_games.values_list("table", "change"))
    assert set(changes) <= {row.table_id for row in own if row.rated}
    for row in own:
        assert changes[row.table_id] >= 0 or not row.won
        assert changes[row.table_id] <= 0 or row.ending == "played"
    placed = [row for row in own if row.table.club_id and row.points is not None]
    line = len(placed), sum(r.won for r in placed), readers.score([r.points for r in placed])
    is_listed = placed and membership.of(history.club, member.user.pk)
    assert readers.from_the_club(history.keeper, history.club).get(member.user.name) == (
        line if is_listed else None
    )

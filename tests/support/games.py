"""A table of any kind in this process, made by the route that players take to it."""

import json
from unittest.mock import patch

import msgspec

from game.common.translation import json_encoder
from game.computer import smart
from game.engine.actions import End
from game.engine.view import view
from game.features.clubs import membership
from game.features.tournaments import entries, rounds
from game.models import Table
from game.protocol.state_frames import state_frame
from game.services import presence
from game.services.blocking_table import BlockingTable
from game.table import autoplay
from game.table.decide.may import may
from game.table.entries import Acted, Settings
from tests.support.family import JSON, NAMES, Family, Member
from tests.support.in_process import FakeClock

KINDS = ("own", "club", "listed", "quick", "tournament", "daily", "retry")


class Game(Family):
    """`members` are in the order of their seats."""

    def __init__(self, kind, people=2, *computers, deal=True, members=None, club=None, **settings):
        self.clock, self.club, self.tournament = FakeClock(), club, None
        people = 1 if kind in ("daily", "retry") else people
        self.members = list(members or map(Member, NAMES[:people]))
        getattr(self, f"_open_{kind}")(computers, settings)
        self.clock.time = max(self.clock.time, FakeClock().time)
        if deal and self.state.phase == "waiting":
            self.deal()

    def deal(self):
        if self.state.host is not None:
            return self.send(self.state.host, "start")
        here = {member.user.pk for member in self.members}
        with patch.object(presence, "source", lambda table_id: {table_id: here}):
            return self.wait(seconds=7)

    def run_jobs(self):
        # Pages write by the real time, so this clock must not fall behind it.
        self.clock.time = max(self.clock.time, FakeClock().time)
        super().run_jobs()

    def frame(self, number):
        context = BlockingTable(self.table, self.clock).context(self.members[number].user.pk)
        frame = state_frame(self.table.identity, context.state, context.owners, context.user_id)
        return json.loads(json_encoder("en")(frame)) | {"may": may(context)}

    def advance(self, until, winner=None):
        """People only end their turns. Given a `winner`, that seat plays, and no computer does."""

        def next_entry(context):
            state = context.state
            if state.phase == "finished" or until(state):
                return None
            if state.turn is None or (state.computer_to_play and winner is None):
                return autoplay.next_entry(state, context.secret) or autoplay.deal(
                    state, context.secret
                )
            plays = state.turn == winner
            return Acted(
                state.turn, smart.choose(view(state.match, state.turn)) if plays else End()
            )

        table = BlockingTable(self.table, self.clock)
        while table.change(next_entry):
            pass

    def play_a_turn_each(self):
        self.advance(lambda state: all(state.seats[seat].had_turn for seat in state.people))

    def finish(self, winner=None):
        self.advance(lambda state: False, winner)
        self.run_jobs()

    def miss_turns(self, seat, count):
        for missed in range(1, count + 1):
            self.advance(lambda state: state.turn == seat and not state.timed_out)
            self.clock.time = self.state.deadline
            table = BlockingTable(self.table, self.clock)
            table.change(lambda context: autoplay.out_of_time(context.state, context.secret))
            assert table.state.seats[seat].missed_turns == missed

    def let_smart_play(self, seat, by):
        self.advance(lambda state: state.turn == seat)
        self.clock.skip(121)
        self.send(by, "stand_in", seat=seat)

    def ask_for(self, seat, member=None):
        """Returns the asker's place in `members`."""
        self.members.append(member or Member("Cousin"))
        self.send(-1, "ask", seat=seat)
        return len(self.members) - 1

    def admit(self, by):
        (request,) = BlockingTable(self.table).context().requests
        self.clock.skip(11)
        self.send(by, "admit", request=request.id)

    def remove_from_club(self, number):
        member = membership.of(self.club, self.members[number].user.pk)
        membership.set_removed(self.club, member.pk, True)

    def _find(self, link):
        self.table = Table.objects.get(code=link.rpartition("/")[2][:6])

    def _sit_down(self, computers=()):
        for number in range(1, len(self.members)):
            self.send(number, "sit")
        for seat, kind in enumerate(computers, len(self.members)):
            self.send(0, "assign", seat=seat, kind=kind)

    def _make_club(self, members):
        self.club = self.club or membership.create(members[0].user, None, "Sunday cards")
        for member in members:
            membership.join(self.club, member.user)

    def _open_own(self, computers, settings):
        body = {
            "seats": ["human"] * (6 if len(self.members) > 1 else 1 + len(computers)),
            **settings,
        }
        self._find(self.members[0].client.post("/api/tables", body, JSON).json()["url"])
        self._sit_down(computers)

    def _open_listed(self, computers, settings):
        self._open_own(computers, settings)
        self.send(0, "list")
        self.table.refresh_from_db()

    def _open_club(self, computers, settings):
        self._make_club(self.members)
        self._find(self.members[0].client.post(f"/c/{self.club.code}/games").url)
        self.send(0, "configure", **settings)
        self._sit_down(computers)

    def _open_quick(self, computers, settings):
        for member in self.members:
            self._find(member.client.post("/api/lobby/quick", {}, JSON).json()["code"])

    def _open_tournament(self, computers, settings):
        """It takes four, so with fewer there is a second table, whose game is left to its clock."""
        size = len(self.members)
        everyone = self.members + [Member(f"Other {n}") for n in range(size if size < 4 else 0)]
        self._make_club(everyone)
        self.organizer = self.club.members[0].user
        chosen = msgspec.convert(settings, Settings)
        self.tournament = entries.create(self.club, self.organizer, None, 1, size, chosen)
        for member in everyone:
            entries.join(self.tournament, member.user)
        rounds.start(self.tournament, self.organizer, self.clock)
        self.table = Table.objects.filter(pairings__entrant__tournament=self.tournament).earliest(
            "pk"
        )
        by_user = {member.user.pk: member for member in everyone}
        self.members = [by_user[seat.user_id] for seat in self.table.seats.all()]

    def _open_daily(self, computers, settings):
        self._find(self.members[0].client.post("/daily/play").url)

    def _open_retry(self, computers, settings):
        earlier = Game("own", 1, "easy")
        earlier.finish()
        again = earlier.table.rounds.get().replay_url + "/again"
        self._find(self.members[0].client.post(again, {"seat": 0}).url)

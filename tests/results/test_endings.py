"""Every way to end a game, against everything that shows or counts its result."""

import pytest

from accounts import lifecycle
from game.computer import smart
from game.engine import match as matches
from game.engine.actions import End
from game.engine.view import view
from game.features.tournaments import rounds
from game.services.blocking_table import BlockingTable
from game.table.entries import Closed, StoodIn
from tests.results import readers
from tests.support.games import Game

# Each person's ending, place, win and points, then whether the game is in their record, and which
# way their rating goes. A dot is none. Every seat has had a turn, unless the name says otherwise.
CASES = """
plays_out               own club listed quick tournament | played 1 won 120 y + | played 2 . 0 y -
one_turn_is_missed      quick tournament                 | played 1 won 120 y + | played 2 . 0 y -
takes_the_seat_back     quick tournament                 | played 1 won 120 y + | played 2 . 0 y -
leaves_and_smart_wins   own club listed quick tournament | played 1 won 120 y + | left 2 . 0 y -
clears_it_from_home     own club listed quick tournament | played 1 won 120 y + | left 2 . 0 y -
closes_the_tab          own club listed quick tournament | played 1 won 120 y + | left 2 . 0 y -
hands_over_own_seat     quick tournament                 | played 1 won 120 y + | left 2 . 0 y -
leaves_before_a_turn    quick tournament                 | played 1 won 120 y + | left 2 . 0 n .
is_excused_and_beaten   quick tournament                 | played 1 won 120 y + | excused . . . n .
is_excused_and_smart_wins own club quick tournament      | played 1 . 120 y .   | excused . . . n .
both_leave              listed quick tournament          | left 1 . 0 y .       | left 1 . 0 y -
both_close_the_tab      listed quick tournament          | left 1 . 0 y .       | left 1 . 0 y .
never_comes             tournament                       | played 1 won 120 y + | left 2 . 0 y -
the_round_is_ended      tournament                       | played 1 won 120 y + | played 2 . 0 y -
it_is_ended_at_once     tournament                       | .                    | .
the_host_stops          own club                         | .                    | .
leaves_then_it_stops    own club listed quick tournament | played 1 won 120 y + | left 2 . 0 y -
leaves_and_it_stops_at_once quick tournament             | played 1 won 120 n . | left 2 . 0 n .
times_out_then_it_stops own club                         | .                    | .
leaves_and_comes_back   own club                         | played 1 won 120 y + | left 2 . 0 y -
leaves_then_a_new_deal  own club                         | played 1 won 120 y + | left 2 . 0 y -
clears_after_the_clock  club                             | left 1 . 0 y -       | left 1 . 0 y .
comes_back_then_it_stops own                             | .                    | left 2 . 0 y -
an_admin_closes         own club listed quick tournament | .                    | .
"""
# One person against Smart, in a rated game unless the kind has none.
ALONE = """
plays_out               own   | played 1 won . y +
plays_out               daily | played 1 won . y .
plays_out               retry | .
loses                   own   | played 1 . . y -
loses                   daily | played 1 . . y .
stops                   own   | left 1 . . y -
stops                   retry | .
deals_again             own   | left 1 . . y -
clears_it               own   | left 1 . . y -
clears_it               daily | left 1 . . y .
leaves                  daily | left 1 . . y .
clears_it               retry | .
an_admin_closes         own daily retry | .
"""


def is_about_to_end(state):
    action = smart.choose(view(state.match, 0)) if state.turn == 0 else End()
    return matches.act(state.match, action)[0].position.over


class Endings:
    """The second seat is the one that things happen to."""

    def __init__(self, game, present):
        self.game, self.present = game, present

    def plays_out(self):
        self.game.finish(winner=0)

    def loses(self):
        self.game.finish()

    def one_turn_is_missed(self):
        self.game.miss_turns(1, 1)
        self.plays_out()

    def takes_the_seat_back(self):
        self.game.miss_turns(1, 2)
        self.game.send(1, "sit")
        self.plays_out()

    def leaves_and_smart_wins(self):
        self.game.send(1, "leave")
        self._smart_goes_out()

    leaves_before_a_turn = leaves_and_smart_wins

    def clears_it_from_home(self):
        self.game.members[1].client.post(f"/t/{self.game.table.code}/clear")
        self._smart_goes_out()

    def closes_the_tab(self):
        self.game.miss_turns(1, 2)
        self._smart_goes_out()

    def hands_over_own_seat(self):
        self.game.send(1, "stand_in", seat=1)
        self._smart_goes_out()

    def is_excused_and_beaten(self):
        # Smart gets the seat only when it is too late to save the hand.
        self.game.advance(is_about_to_end, winner=0)
        BlockingTable(self.game.table).change(lambda context: StoodIn((1,), by=0))
        self.plays_out()

    def is_excused_and_smart_wins(self):
        self.game.let_smart_play(1, by=0)
        self._smart_goes_out()

    def both_leave(self):
        for number in (1, 0):
            self.game.send(number, "leave")
            self.game.wait(seconds=1)
        self.game.wait(seconds=6)

    def both_close_the_tab(self):
        self.game.wait(minutes=45)

    def never_comes(self):
        self.present.add(self.game.members[0].user.pk)
        self.game.wait(seconds=31)
        self._smart_goes_out()

    def the_round_is_ended(self):
        self.game.advance(lambda state: len(state.match.position.hands[0]) < 3, winner=0)
        self.it_is_ended_at_once()

    def it_is_ended_at_once(self):
        rounds.end_round(self.game.tournament, self.game.organizer, 1, self.game.clock)

    def the_host_stops(self):
        self.game.send(0, "stop")

    stops = the_host_stops

    def leaves_then_it_stops(self):
        self.game.send(1, "leave")
        assert self.game.frame(0)["if_ended_now"] == "win"
        self.the_host_stops()

    leaves_and_it_stops_at_once = leaves_then_it_stops

    def times_out_then_it_stops(self):
        self.game.miss_turns(1, 2)
        assert self.game.frame(0)["if_ended_now"] is None
        self.the_host_stops()

    def leaves_and_comes_back(self):
        self._leaves_and_is_let_back_in()
        self.game.finish(winner=1)

    def leaves_then_a_new_deal(self):
        self.game.send(1, "leave")
        assert self.game.frame(0)["if_ended_now"] == "win"
        self.deals_again()

    def clears_after_the_clock(self):
        self.game.miss_turns(1, 2)
        self.game.send(0, "leave")
        self.game.run_jobs()
        self.game.members[1].client.post(f"/t/{self.game.table.code}/clear")

    def leaves(self):
        self.game.send(0, "leave")

    def comes_back_then_it_stops(self):
        self._leaves_and_is_let_back_in()
        self.the_host_stops()

    def _leaves_and_is_let_back_in(self):
        self.game.send(1, "leave")
        self.game.send(1, "ask", seat=1)
        self.game.admit(by=0)

    def deals_again(self):
        self.game.send(0, "rematch")

    def clears_it(self):
        self.game.members[0].client.post(f"/t/{self.game.table.code}/clear")

    def an_admin_closes(self):
        BlockingTable(self.game.table).change(lambda context: Closed())

    def _smart_goes_out(self):
        self.game.finish()
        assert self.game.state.winners == (1,)


def cases(text):
    for line in text.strip().splitlines():
        head, *people = (part.split() for part in line.split("|"))
        for kind in head[1:]:
            yield pytest.param(head[0], kind, people, id=f"{head[0]}-{kind}")


def number(text):
    return None if text == "." else int(text)


@pytest.mark.parametrize(("ending", "kind", "people"), [*cases(CASES), *cases(ALONE)])
def test_every_reader_gives_the_one_verdict(ending, kind, people, present, admin_client):
    players = [2] if len(people) == 2 else [1, "smart"]
    game = Game(kind, *players, undo="turn", hints=False, clock=600)
    if ending not in ("leaves_before_a_turn", "never_comes") and not ending.endswith("at_once"):
        game.play_a_turn_each()
    getattr(Endings(game, present), ending)()
    game.run_jobs()

    expected = [
        {"seat": seat, "ending": row[0], "place": number(row[1]), "won": row[2] == "won"}
        for seat, row in enumerate(people)
        if row != ["."]
    ]
    frame, table = game.frame(0), game.table
    assert frame["phase"] == "finished"
    assert frame["outcomes"] == expected
    assert readers.from_the_admins_game_page(admin_client, table) == sorted(
        readers.as_the_admin_says(each) for each in expected
    )
    winners = [number for number, seat in enumerate(frame["seats"]) if seat["won"]]
    has_a_result = table.rounds.exclude(finished_at=None).exists()
    assert readers.from_the_admins_results(table) == (winners if has_a_result else None)
    for seat, (member, row) in enumerate(zip(game.members, people, strict=True)):
        assert readers.from_the_api(member, table) == expected
        check_readers(
            game, seat, member, *(row if row != ["."] else [None, ".", ".", ".", "n", "."])
        )


def check_readers(game, seat, member, ending, place, won, points, in_record, rating):
    table, name, won, counts = game.table, member.user.name, won == "won", in_record == "y"
    assert readers.from_history(member).get(table.pk) == (ending and (ending, won, counts))
    assert readers.from_the_profile(member) == (counts, won and counts)
    change = readers.rating_change(member, table)
    assert ("." if change is None else "+" if change > 0 else "-") == rating
    frame = game.frame(seat)
    assert frame["seats"][seat]["wins"] == won
    assert frame["your_outcome"] == (ending and {"ending": ending, "counts": counts})
    if ending == "played":
        assert (readers.from_a_notification(member, table) == "You win!") == won
    is_on_the_ladder = counts and len(game.members) == 1 and table.kind == "own"
    assert readers.from_the_ladder(member) == ([won] if is_on_the_ladder else [])
    if table.kind != "retry" and game.state.ended_early != "abandoned":
        assert ("You win!" in member.client.get("/").text) == (won and len(game.members) > 1)
    if game.club:
        line = None if points == "." else (1, won, readers.score([int(points)]))
        assert readers.from_the_club(member, game.club).get(name) == line
    if game.tournament:
        assert readers.from_the_tournament(member, game.tournament)[name] == (
            number(points) or 0,
            won,
        )
    if table.kind == "daily":
        result = "Won by" if won else "Lost by" if ending == "played" else "Did not finish"
        assert result in member.client.get("/daily").text


def test_the_match_goes_to_the_best_of_the_others_even_if_that_is_a_computer():
    game = Game("own", 2, "easy")
    game.play_a_turn_each()
    game.send(1, "leave")
    game.finish()
    frame = game.frame(0)
    assert [seat["won"] for seat in frame["seats"]] == [False, False, True]
    assert [(each["place"], each["won"]) for each in frame["outcomes"]] == [(1, False), (2, False)]


def test_leavers_share_last_place_and_the_others_score_for_beating_them():
    game = Game("tournament", 4)
    game.play_a_turn_each()
    for seat in (3, 2):
        game.send(seat, "leave")
    game.advance(lambda state: len(state.match.position.hands[0]) < 5, winner=0)
    game.finish()
    assert [(each.place, each.points) for each in game.table.outcomes.order_by("seat")] == [
        (1, 120),
        (2, 80),
        (3, 0),
        (3, 0),
    ]


def test_make_us_a_club_keeps_the_win_against_someone_who_closed_the_tab():
    game = Game("own", clock=60)
    game.miss_turns(1, 2)
    game.finish()
    rosa = game.members[0]
    rosa.client.post(f"/t/{game.table.code}/club")
    club = rosa.user.memberships.get().club
    assert readers.from_the_club(rosa, club) == {"Rosa": (1, 1, 72), "Sam": (1, 0, 48)}


def test_deleting_an_account_in_a_game_leaves_the_others_win_and_no_name():
    game = Game("quick")
    game.play_a_turn_each()
    lifecycle.delete(game.members[1].user)
    game.finish()
    assert list(game.table.outcomes.values_list("name", "won")) == [("", False), ("Rosa", True)]


def test_a_latecomer_does_not_get_the_outcome_of_whoever_left_their_seat():
    game = Game("own")
    game.play_a_turn_each()
    game.send(1, "leave")
    cousin = game.ask_for(1)
    game.admit(by=0)
    game.send(0, "stop")
    own = [game.frame(number)["your_outcome"] for number in (0, 1, cousin)]
    assert own == [None, {"ending": "left", "counts": True}, None]


@pytest.mark.parametrize("kind", ["listed", "quick", "tournament"])
def test_only_the_last_player_can_stop_and_only_once_everyone_else_has_pressed_leave(kind):
    game = Game(kind, 3, clock=60)
    game.send(2, "leave")
    game.miss_turns(1, 2)
    assert ["stop" in game.frame(number)["may"] for number in range(3)] == [False] * 3
    game.send(1, "leave")
    assert ["stop" in game.frame(number)["may"] for number in range(3)] == [True, False, False]


def test_a_repeated_deal_that_is_stopped_is_not_called_lost():
    game = Game("retry")
    game.send(0, "stop")
    (shown,) = game.members[0].client.get("/history").context["games"]
    assert shown.outcome == "Stopped"


def test_leaving_is_a_loss_at_once_while_the_match_goes_on():
    game = Game("own")
    game.play_a_turn_each()
    game.send(1, "leave")
    assert game.frame(0)["outcomes"] == [{"seat": 1, "ending": "left", "place": 2, "won": False}]
    assert readers.from_the_profile(game.members[1]) == (1, 0)

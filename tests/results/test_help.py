"""Help for one player: what it gives, whom it follows, and what still works afterward."""

import json
import re

import pytest
from asgiref.sync import async_to_sync

from game.common.errors import RefusedError
from game.engine.actions import End
from game.engine.view import view
from game.features.coach.consumers import TurnConsumer
from game.live.may_cache import MayCache
from game.protocol.state_frames import state_frame
from game.services.blocking_table import BlockingTable
from game.store import checkpoints
from game.table.entries import Acted
from tests.support.games import Game

HELP = {"hints": True, "fewer_cards": 2}
MATCH = {"scoring": "chips", "rounds": 3}


def helped(*players, kind="own", seat=1, help=HELP, **settings):
    game = Game(kind, *players, deal=False, **settings)
    game.send(0, "help", seat=seat, **help)
    return game


def of_seats(game, field):
    return [seat[field] for seat in game.frame(0)["seats"] if seat["name"]]


def hands(game):
    return [set(hand) for hand in game.state.steps[0].match.position.hands]


def lay_a_card(game, seat):
    def play(state):
        return next((a for a in view(state.match, seat).legal if a != End()), None)

    game.advance(lambda state: state.turn == seat and play(state))
    BlockingTable(game.table, game.clock).change(lambda context: Acted(seat, play(context.state)))


def next_round(game):
    number = game.state.match.round
    game.advance(lambda state: state.match.round > number)


def page_of(client, url, name="page"):
    answer = client.get(url, follow=True)
    return json.loads(re.search(rf'<script id="{name}".*?>(.*?)</script>', answer.text)[1])


@pytest.mark.parametrize("kind", ["own", "club"])
def test_everyone_sees_it_and_that_the_game_is_unrated_before_the_deal(kind):
    game = helped(3, kind=kind)
    assert [seat["help"] for seat in game.frame(2)["seats"][:3]] == [None, HELP, None]
    assert not game.frame(2)["rated"]
    game.deal()
    assert of_seats(game, "cards") == [7, 5, 7]
    game.finish(winner=1)
    outcome = game.members[1].user.outcomes.get()
    assert (outcome.won, outcome.counts, outcome.rated) == (True, True, False)
    assert game.table.rounds.get().assisted


def test_taking_it_away_makes_the_game_rated_again_and_a_second_tap_does_nothing():
    game = helped(2)
    version = game.state.version
    game.send(0, "help", seat=1, **HELP)
    assert game.state.version == version
    game.send(0, "help", seat=1, hints=False)
    assert (of_seats(game, "help"), game.frame(0)["rated"]) == ([None, None], True)


def test_only_that_seat_has_hints_and_undo_and_never_across_a_draw():
    game = helped(2, undo="off", hints=False)
    game.deal()
    assert [(game.frame(n)["hints"], game.frame(n)["undo"]) for n in (0, 1)] == [
        (False, "off"),
        (True, "turn"),
    ]
    lay_a_card(game, 1)
    game.send(1, "undo")
    game.send(1, "hint")
    game.send(1, "end")
    with pytest.raises(RefusedError, match="nothing you can undo"):
        game.send(1, "undo")
    with pytest.raises(RefusedError, match="Hints are off"):
        game.send(0, "hint")
    with pytest.raises(RefusedError, match="a card laid"):
        game.send(0, "undo")


def test_fewer_cards_can_be_had_without_hints():
    game = helped(2, help={"hints": False, "fewer_cards": 1}, undo="off")
    game.deal()
    assert (of_seats(game, "cards"), game.frame(1)["hints"]) == ([7, 6], False)


def test_on_a_shared_device_it_is_only_for_the_helped_seats_turns():
    game = Game("own", deal=False)
    game.send(0, "share", name="Kid")
    game.send(0, "help", seat=2)
    game.deal()
    cache, user_id = MayCache(), game.members[0].user.pk
    for seat, has_hints in ((0, False), (2, True)):
        game.advance(lambda state, seat=seat: state.turn == seat)
        table = BlockingTable(game.table, game.clock)
        frame = state_frame(game.table.identity, table.state, table.context().owners, user_id)
        assert frame.hints == ("hint" in cache.of(table, user_id, frame)) == has_hints


@pytest.mark.parametrize(("size", "dealt"), [(4, 3), (5, 3), (10, 7)])
def test_it_follows_the_hand_size_but_leaves_three_cards(size, dealt):
    game = helped(2, help={"fewer_cards": 3})
    game.send(0, "configure", rules={"hand_size": size})
    game.deal()
    assert of_seats(game, "cards") == [size, dealt]


@pytest.mark.parametrize("seat", [2, 3], ids=["a computer", "free"])
def test_only_a_person_can_be_helped(seat):
    with pytest.raises(RefusedError, match="Only a person"):
        helped(2, "easy", seat=seat)


def test_a_table_with_a_helped_player_stays_out_of_the_lobby():
    with pytest.raises(RefusedError, match="helped player"):
        helped(2).send(0, "list")


def test_it_moves_with_its_person_even_past_free_seats():
    game = helped(3)
    game.send(0, "swap", seat=1, other=5)
    game.deal()
    assert list(zip(of_seats(game, "name"), of_seats(game, "cards"), strict=True)) == [
        ("Rosa", 7),
        ("Li", 7),
        ("Sam", 5),
    ]


def test_whoever_sits_there_next_does_not_get_it():
    game = helped(2)
    game.send(1, "leave")
    game.send(1, "sit")
    assert of_seats(game, "help") == [None, None]


def test_it_outlasts_a_stand_in_and_a_new_browser_but_not_leaving():
    game = helped(3, rules=MATCH)
    game.deal()
    game.let_smart_play(1, by=0)
    browser = game.ask_for(1)
    game.admit(by=0)
    next_round(game)
    assert (game.frame(browser)["you"], of_seats(game, "cards")) == (1, [7, 5, 7])
    assert checkpoints.latest(game.table.pk).seats[1].help.fewer_cards == 2
    game.send(browser, "leave")
    next_round(game)
    assert (of_seats(game, "cards"), of_seats(game, "help")) == ([7, 7, 7], [None] * 3)
    assert not game.frame(0)["rated"]

    game.finish()
    check = page_of(game.members[0].client, f"/t/{game.table.code}/deals", "check")
    assert [deal["fewerCards"] for deal in check["deals"]] == [[0, 2, 0], [0, 2, 0], []]


def test_a_rematch_keeps_it():
    game = helped(2)
    game.deal()
    game.finish(winner=0)
    game.send(0, "rematch")
    game._find(game.frame(0)["next_table"])
    assert (of_seats(game, "help"), game.frame(0)["rated"]) == ([None, HELP], False)


def test_a_helped_round_is_replayed_and_each_seat_can_try_its_own_cards_again():
    game = helped(3)
    game.deal()
    game.finish(winner=1)
    dealt, client = hands(game), game.members[0].client
    url = game.table.rounds.get().replay_url
    assert list(map(set, page_of(client, url)["replay"]["steps"][0]["open_hands"])) == dealt
    socket = page_of(client, f"{url}/turns/0")["socket"]
    turn = async_to_sync(TurnConsumer().find)(socket.rpartition("/")[2]).table.frame()
    names = of_seats(game, "name")
    assert [str(seat.name) for seat in turn.seats] == [
        *names[: turn.you],
        "You",
        *names[turn.you + 1 :],
    ]
    assert client.get(f"{url}/review").status_code == 200
    for seat in range(3):
        game._find(client.post(f"{url}/again", {"seat": seat}).url)
        game.deal()
        assert hands(game) == dealt[seat:] + dealt[:seat]

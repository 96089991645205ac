"""Whether a game is rated is known before the deal, and nothing changes it afterward."""

import pytest

from game.common.errors import RefusedError
from tests.support.games import Game

NO_HELP = {"undo": "turn", "hints": False}


@pytest.mark.parametrize(
    ("kind", "players", "chosen", "is_rated"),
    [
        ("own", [1, "smart"], NO_HELP, True),
        ("own", [1, "easy"], NO_HELP | {"undo": "off"}, True),
        ("own", [1, "smart"], {}, False),
        ("own", [1, "smart"], {"hints": False}, False),
        ("own", [1, "smart"], {"undo": "turn"}, False),
        ("own", [1, "smart", "smart"], NO_HELP, False),
        ("own", [1, "smart"], NO_HELP | {"rules": {"must_play": "cards"}}, False),
        ("own", [1, "smart"], NO_HELP | {"rules": {"first": "host"}}, False),
        ("own", [1, "smart"], NO_HELP | {"rules": {"scoring": "penalty"}}, False),
        ("own", [2], {}, True),
        ("own", [2, "easy"], {"rules": {"scoring": "chips"}}, True),
        ("own", [2], {"hints": True}, False),
        ("club", [2], {}, True),
        ("listed", [2], {}, True),
        ("quick", [2], {}, True),
        ("tournament", [2], {}, True),
        ("daily", [], {}, False),
        ("retry", [], {}, False),
    ],
)
def test_which_games_are_rated(kind, players, chosen, is_rated):
    game = Game(kind, *players, deal=False, **chosen)
    assert game.frame(0)["rated"] == is_rated
    if game.state.phase == "waiting":
        game.deal()
    assert game.frame(0)["rated"] == is_rated


def test_a_table_with_a_shared_device_is_not_rated():
    game = Game("own", deal=False)
    game.send(0, "share", name="Kid")
    assert not game.frame(1)["rated"]
    game.deal()
    assert not game.frame(1)["rated"]


@pytest.mark.parametrize("command", ["hint", "undo"])
def test_a_rated_game_has_no_hint_and_no_undo_across_a_draw(command):
    game = Game("own", 1, "smart", **NO_HELP)
    game.play_a_turn_each()
    game.advance(lambda state: state.turn == 0)
    with pytest.raises(RefusedError):
        game.send(0, command)


def test_a_rated_game_gains_no_help_when_the_other_leaves():
    game = Game("own")
    game.send(1, "leave")
    frame = game.frame(0)
    assert (frame["rated"], frame["hints"], frame["undo"]) == (True, False, "turn")


def test_a_hint_is_a_log_entry():
    game = Game("own", 1, "smart", rules={"first": "host"})
    game.send(0, "hint")
    assert game.table.log.latest("version").entry == {"type": "hinted", "seat": 0}


def test_dealing_again_on_seeing_ones_cards_is_a_rated_loss():
    game = Game("own", 1, "smart", **NO_HELP)
    game.advance(lambda state: state.turn == 0)
    assert game.frame(0)["if_ended_now"] == "loss"
    game.send(0, "rematch")
    game.run_jobs()
    assert game.members[0].user.rated_games.get().change < 0


def test_smart_does_not_play_a_rated_game_for_anyone():
    with pytest.raises(RefusedError, match="your own cards"):
        Game("own", 1, "easy", **NO_HELP).send(0, "stand_in", seat=0)


def test_a_latecomer_is_placed_but_not_rated():
    game = Game("own", 2, "easy")
    cousin = game.members[game.ask_for(2)].user
    game.admit(by=0)
    game.finish(winner=2)
    assert (cousin.outcomes.get().place, cousin.rated_games.count()) == (1, 0)

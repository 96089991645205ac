from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from game.computer import hints
from game.computer.levels import LEVELS
from game.engine import match as matches
from game.engine import shuffle
from game.engine.actions import End
from game.engine.cards import DECK, is_king
from game.engine.rules import Rules
from game.engine.view import view
from game.table.entries import Acted
from tests.support import reasons
from tests.support.positions import action, at
from tests.support.random_play import VALUES
from tests.support.tables import PaperTable

FULL = "N: 7S; E: JC; S: JD; W: JH"


@pytest.mark.parametrize(
    ("position", "advised", "words"),
    [
        (
            f"hands: 6H / 3S; {FULL}",
            "6H N",
            "You can go out this turn. Play the red 6 on the black 7.",
        ),
        (
            "hands: 2C 2S 4C 4S 6C 6S / 3S; N: TH; E: 9C",
            "E>N",
            "Move the black 9 onto the red 10 to free a side.",
        ),
        (
            f"hands: QS 2C / 3S; {FULL.replace('J', '4')}; NE: KH",
            "end",
            "Keep the black queen: both red jacks are still unseen. End your turn.",
        ),
        (
            f"hands: 6H 2C / 3S; {FULL}; NE: 5S",
            "end",
            "Keep the red 6: a black 5 is still unseen. End your turn.",
        ),
        (f"hands: 2C / 3S; {FULL}", "end", "You have nothing to play. End your turn."),
    ],
)
def test_the_advice_comes_with_its_reason(monkeypatch, position, advised, words):
    monkeypatch.setattr(hints.levels, "choose", lambda *_: action(advised))
    chosen, said = hints.hint("expert", view(at(position), 0))
    assert (chosen, str(said)) == (action(advised), words)


def test_a_hint_follows_the_house_rules():
    corners = at(f"hands: AH 6H / 3S; {FULL}; NE: 2S", scoring="corners")
    assert (
        str(hints.hint("expert", view(corners, 0))[1])
        == "Play the red ace on the black 2 to collect the corner."
    )
    suits = at("hands: QS / 3S; N: 7S; E: 7C; S: 4D; W: 4H; NE: KS", corners="suit")
    assert "the queen of spades on the king of spades" in str(
        hints.hint("expert", view(suits, 0))[1]
    )


def test_a_card_that_fits_on_a_pile_is_not_said_to_have_nothing_to_rest_on():
    match = at("hands: JD TD 9D 7S 5S 3S 2C / 4S; N: QS; E: 5H 4C; W: JH")
    assert "nothing else" not in str(
        hints._why_play(view(match, 0), action("JD S")).with_values(do="")
    )
    assert "nothing else" in str(hints._why_play(view(match, 0), action("7S S")).with_values(do=""))


def test_a_side_that_could_move_to_a_suit_corner_is_a_place_to_build():
    table = "N: 7S; E: 5C; S: 4S; W: 5S; NE: KD"
    said = hints._why_play(
        view(at(f"hands: 6H 2C / 3S; {table}", corners="suit"), 0), action("6H N")
    )
    assert "nobody else" not in str(said.with_values(do=""))


@pytest.mark.parametrize(
    ("hands", "rules", "words"),
    [
        ("2C 4C / 9S; passes: 1", {}, "You have nothing to play. This pass ends the round, and"),
        ("6H 4C / 9S; passes: 1", {}, "This pass ends the round, and you lose it."),
        ("6H 4C / KS; passes: 1", {}, "One more pass ends the round"),
        ("6H 4C / 9S; passes: 1", {"scoring": "pot"}, "One more pass ends the round"),
        ("6H 4C / 9S", {}, "If nobody plays after this pass, you lose the round."),
        ("6H / 6D 5S", {}, "Your opponent can go out next, and win the round."),
        ("6H 4C / KS / 9S; passes: 2", {}, "This pass ends the round, and you lose it."),
        ("6H 4C / KS / 9S 2C; passes: 2", {}, "One more pass ends the round"),
    ],
)
def test_a_hint_that_passes_into_a_certain_loss_says_so(monkeypatch, hands, rules, words):
    monkeypatch.setattr(hints.levels, "choose", lambda *_: End())
    match = at(f"hands: {hands}; {FULL}", **rules)
    table = match.position.piles
    placed = {card for cards in (*match.position.hands, *table.values()) for card in cards}
    # The rest of the deck is out of the way, under an ace.
    rest = (*(card for card in DECK if card not in {*placed, "AS"}), "AS")
    match = replace(match, position=replace(match.position, piles=table | {"NE": rest}))
    assert str(hints.hint("expert", view(match, 0))[1]).startswith(words)


@pytest.mark.parametrize("chooser", ["expert", "anything legal"])
def test_every_reason_given_in_random_play_is_true(monkeypatch, chooser):
    """Any action might be Expert's, so reasons must hold for all, not only for its usual ones."""
    if chooser != "expert":
        monkeypatch.setattr(hints.levels, "choose", reasons.any_legal_action)
    luck, checked = Random(chooser), Counter()
    for number in range(25 if chooser == "expert" else 150):
        rules = Rules(**{name: luck.choice(values) for name, values in VALUES.items()})
        players = min(luck.randint(2, 4), rules.most_players)
        deck = shuffle.shuffled(str(number), 1, [], rules.deck)
        match, _ = matches.deal(rules, deck, players, 0)
        level = LEVELS[1 + number % 5]
        while not match.position.over:
            seen = view(match, match.position.turn)
            advised, words = hints.hint(level, seen)
            checked[reasons.check(level, match, advised, words)] += 1
            match, _ = matches.act(match, advised if luck.random() < 0.8 else seen.legal[0])
    assert set(checked) == set(reasons.CHECKS) or (chooser == "expert" and len(checked) > 10)


@pytest.mark.parametrize(
    ("others", "level"),
    [
        (["easy"], "smart"),
        (["easy", "sharp"], "wily"),
        (["expert"], "expert"),
        (["human", "easy"], "sharp"),
    ],
)
def test_hints_come_from_the_level_above_the_best_opponent(others, level):
    assert PaperTable("human", *others).state.hint_level(0) == level


def test_against_easy_nobody_is_told_to_sit_on_a_king():
    kings = 0
    for number in range(30):
        table = PaperTable("human", "easy", secret=str(number))
        table.send(0, "start")
        while table.run_computers() or table.state.phase == "playing":
            seen = view(table.state.match, 0)
            advised, _ = hints.hint(table.state.hint_level(0), seen)
            kings += any(map(is_king, seen.hand))
            assert advised != End() or not any(map(is_king, seen.hand))
            table.append(Acted(0, advised))
    assert kings > 30

import re
from collections import Counter
from itertools import pairwise

import pytest

from game.computer import hints, wording
from game.engine import match as matches
from game.engine import piles, shuffle
from game.engine.rules import Rules
from game.engine.view import view
from tests.support.positions import action, at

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
    monkeypatch.setattr(hints.expert, "choose", lambda seen: action(advised))
    assert hints.hint(view(at(position), 0)) == (action(advised), words)


def test_a_hint_follows_the_house_rules():
    corners = at(f"hands: AH 6H / 3S; {FULL}; NE: 2S", scoring="corners")
    assert (
        hints.hint(view(corners, 0))[1] == "Play the red ace on the black 2 to collect the corner."
    )
    suits = at("hands: QS / 3S; N: 7S; E: 7C; S: 4D; W: 4H; NE: KS", corners="suit")
    assert "the queen of spades on the king of spades" in hints.hint(view(suits, 0))[1]


def hinted_turns(rules, deal):
    """Each view, hint and position of a round in which everyone follows the hints."""
    match, _ = matches.deal(rules, shuffle.shuffled(deal, 1, [], rules.deck), 2, 0)
    while not match.position.over:
        seen = view(match, match.position.turn)
        advised, words = hints.hint(seen)
        yield seen, advised, words, match.position
        match, _ = matches.act(match, advised)


@pytest.mark.parametrize(
    "options",
    [{}, {"corners": "suit"}, {"jokers": True}, {"scoring": "chips"}, {"scoring": "corners"}],
)
def test_what_hints_claim_in_real_play_is_true(options):
    rules, claims = Rules(**options), Counter()
    for number in range(6):
        for (seen, advised, words, position), later in pairwise(hinted_turns(rules, str(number))):
            hidden = (*position.stock, *position.hands[1 - position.turn])
            if "so that" in words:
                assert later[1].to == advised.to
                claims["follows"] += 1
            if "nobody else can build" in words:
                answers = piles.plays(rules, later[0].piles, hidden)
                assert advised.to not in [answer.to for answer in answers]
                claims["safe"] += 1
            if claim := re.search(
                r"Keep the (.*): (both|a|the) (.*?)s? (is|are) still unseen", words
            ):
                names = [wording.namer(rules)(card) for card in hidden if card[0] != "X"]
                assert sum(name.startswith(claim[3]) for name in names) == 1 + (claim[2] == "both")
                claims["unseen"] += 1
            if seen.scoring.rewards_corners:
                assert not re.search("go out|would cost", words)
    assert len(claims) >= 2

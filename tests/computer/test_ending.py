"""The solver of endings, against trying every action in the real engine."""

from collections import Counter
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from game.computer import going_out, levels
from game.computer.expert import ending
from game.engine import match as matches
from game.engine import notation, shuffle
from game.engine import round as rounds
from game.engine.actions import End
from game.engine.piles import CORNERS, PILE_NAMES, SIDES
from game.engine.rules import Rules
from game.engine.view import view


def small_endings(count, most_cards, **rules):
    """From random play, with no stock left and no way out for the player whose turn it is."""
    for number in range(10_000):
        luck = Random(number)
        match, _ = matches.deal(Rules(**rules), shuffle.shuffled(str(number), 1, []), 2, 0)
        while not (position := match.position).over:
            is_small = not position.stock and sum(map(len, position.hands)) <= most_cards
            if is_small and not going_out.first_step(match.rules, position.piles, position.hand):
                yield match
                if not (count := count - 1):
                    return
                break
            # Going out at once would leave few endings.
            lasting = [a for a in rounds.legal(match.rules, position) if len(position.hand) > 3]
            match, _ = matches.act(match, luck.choice([*lasting, End()]))


def best_share(match):
    """Seat 0's share of the win when both play perfectly."""

    @cache
    def search(text):
        here = replace(match, position=notation.read(text))
        options = []
        for action in rounds.legal(here.rules, here.position):
            after = matches.act(here, action)[0]
            options.append(share(after) if after.position.over else search(plain(after.position)))
            if options[-1] == 1 - here.position.turn:
                break
        return (min if here.position.turn else max)(options)

    return search(plain(match.position))


def plain(position):
    """With only what matters to the rest of the round, so that like positions are one."""
    sides = sorted((*position.piles[s][:1], *position.piles[s][1:][-1:]) for s in SIDES)
    corners = sorted(position.piles[corner][-1:] for corner in CORNERS)
    piles = dict(zip(PILE_NAMES, sides + corners, strict=True))
    flags = {
        "played": position.acted,
        "moved": False,
        "passes": position.passes * (not position.acted),
    }
    return notation.write(replace(position, piles=piles, **flags))


def share(match):
    winners = match.winners or match.results[-1].winners
    return (0 in winners) / len(winners)


def solved_share(match):
    seen = view(match, match.position.turn)
    solver = ending.Ending(seen, ending.other_hand(seen))
    own = sum(solver.winning_cards(or_tying) is not None for or_tying in (False, True)) / 2
    return 1 - own if seen.seat else own


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "totals"),
    [({}, (0, 0)), ({"scoring": "penalty"}, (23, 21)), ({"scoring": "card_values"}, (0, 0))],
)
def test_the_solver_agrees_with_exhaustive_search(rules, totals):
    found = Counter()
    for match in small_endings(25, 9, **rules):
        match = replace(match, totals=totals)
        found[truth := best_share(match)] += 1
        assert solved_share(match) == truth, notation.write(match.position)
    assert min(found[0], found[1]) >= 3


@pytest.mark.slow
def test_expert_wins_every_ending_that_it_has_solved_as_a_win():
    played = 0
    for match in small_endings(60, 18):
        seat = match.position.turn
        if solved_share(match) == 1 - seat:
            played += 1
            while not match.position.over:
                for action in levels.plan("expert", view(match, match.position.turn)).values():
                    match, _ = matches.act(match, action)
            assert match.winners == (seat,)
    assert played > 15


def test_an_ending_that_is_too_big_is_left_to_the_network(monkeypatch):
    monkeypatch.setattr(ending, "MOST_WORK", 10)
    (match,) = small_endings(1, 20)
    seen = view(match, match.position.turn)
    with pytest.raises(ending.TooBigError):
        ending.Ending(replace(seen, passes=0), ending.other_hand(seen)).winning_cards()
    assert levels.choose("expert", seen) in seen.legal

"""Random matches, with every invariant checked at every step."""

import json
import re
from itertools import chain, pairwise, product
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game.computer import hints, levels
from game.engine import notation
from game.engine import round as rounds
from game.engine.actions import End, IllegalActionError, Move, Play
from game.engine.cards import DECK, fits
from game.engine.piles import PILE_NAMES
from game.engine.rules import OPTIONS, Rules
from game.engine.view import view
from game.live.entries import Row
from game.live.state import TableState, advance
from tests.support.tables import PaperTable

rules = st.builds(
    Rules,
    target=st.integers(1, 30),
    **{name: st.sampled_from(list(o.choices)) for name, o in OPTIONS.items() if o.choices},
)
kinds = st.lists(st.sampled_from(["human", "easy", "smart"]), min_size=1, max_size=5)
MOST_STEPS = 5000


def check_cards(position):
    assert sorted(chain(*position.hands, *position.piles.values(), position.stock)) == sorted(DECK)
    for pile in position.piles.values():
        assert all(fits(card, under) for under, card in pairwise(pile))
    assert notation.read(notation.write(position)) == position


def check_legal_is_what_is_accepted(match):
    position = match.position
    cards = (*position.hand, *position.stock[:1], *position.hands[position.turn - 1][:1])
    tries = [
        *(Play(*each) for each in product(cards, PILE_NAMES)),
        *(Move(*each) for each in product(PILE_NAMES, PILE_NAMES)),
        End(),
    ]
    accepted = []
    for action in tries:
        try:
            rounds.act(match.rules, position, action)
        except IllegalActionError:
            continue
        accepted.append(action)
    assert list(view(match, position.turn).legal) == accepted


def with_hidden_cards_swapped(match, seat, luck):
    position = match.position
    others = [hand for number, hand in enumerate(position.hands) if number != seat]
    hidden = [*chain(*others), *position.stock]
    luck.shuffle(hidden)
    hands = tuple(
        hand if number == seat else tuple(hidden.pop() for _ in hand)
        for number, hand in enumerate(position.hands)
    )
    return replace(match, position=replace(position, hands=hands, stock=tuple(hidden)))


def check_nothing_hidden_shows(table, luck):
    state = table.state
    position = state.match.position
    for seat in {None, position.turn, luck.randrange(len(position.hands))}:
        frame = table.frame(seat)
        text = json.dumps(frame)
        visible = {*frame["hand"], *chain(*position.piles.values())}
        assert set(re.findall(r"\b[A2-9TJQK][SHDC]\b", text)) <= visible
        assert table.identity.secret not in text

        swapped = with_hidden_cards_swapped(state.match, seat, luck)
        steps = (*state.steps[:-1], replace(state.steps[-1], match=swapped))
        assert table.frame(seat, replace(state, steps=steps)) == frame
        if seat == position.turn:
            real, other = view(state.match, seat), view(swapped, seat)
            assert hints.hint(real) == hints.hint(other)
            assert levels.choose("easy", real, "seed") == levels.choose("easy", other, "seed")
            assert levels.choose("smart", real, "seed") == levels.choose("smart", other, "seed")


def take_a_step(table, luck):
    state = table.state
    if table.step_by_itself():
        return
    if state.phase == "scored":
        table.send(luck.choice(state.awaited), "next")
    elif (frame := table.frame(state.turn))["can_undo"] and luck.random() < 0.1:
        table.send(state.turn, "undo")
    else:
        table.send(state.turn, luck.choice(frame["legal"]))


@settings(max_examples=60)
@given(rules=rules, others=kinds, seed=st.integers(0, 2**32))
def test_random_matches_keep_every_invariant(rules, others, seed):
    luck = Random(seed)
    table = PaperTable("human", *others, secret=f"secret-{seed}", rules=rules)
    table.send(0, "start")
    replayed = TableState()
    for _ in range(MOST_STEPS):
        for row in table.rows[replayed.version :]:
            replayed = advance(replayed, msgspec.json.decode(msgspec.json.encode(row), type=Row))
        assert replayed == table.state
        check_cards(table.state.match.position)
        check_legal_is_what_is_accepted(table.state.match)
        if table.state.phase == "finished":
            return
        if table.state.phase == "playing":
            check_nothing_hidden_shows(table, luck)
        take_a_step(table, luck)
    pytest.fail("The match did not end.")

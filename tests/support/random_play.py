"""Random matches, with every invariant checked as they go.

For a long run: scripts/uv run python -m tests.support.random_play ROUNDS
"""

import json
import re
import sys
from collections import Counter
from itertools import chain, count, pairwise, product
from multiprocessing import Pool
from random import Random

import msgspec
from msgspec.structs import replace

from game.computer import hints, levels
from game.engine import notation
from game.engine import round as rounds
from game.engine.actions import End, IllegalActionError, Move, Play
from game.engine.cards import DECK, JOKERS, is_king, is_red, piece, rank
from game.engine.choosing import OPTIONS, bounds
from game.engine.events import CardsDrawn, KingDrawn, TurnEnded
from game.engine.piles import CORNERS, PILE_NAMES, SIDES
from game.engine.rules import Rules
from game.engine.view import as_seen, view
from game.table.entries import Dealt, Row
from game.table.reducer import advance
from game.table.state import TableState
from tests.support.tables import PaperTable

MOST_STEPS_IN_A_ROUND = 1500
MOST_ROUNDS = 150
# Low targets and few rounds, so that matches are short and many.
HIGHEST = {"target": 30, "rounds": 4}
VALUES = {
    name: list(option.choices or range(bounds(name).ge, HIGHEST.get(name, bounds(name).le) + 1))
    for name, option in OPTIONS.items()
    if name != "values"
} | {"values": [None, None, (*range(1, 14),), (100, *[0, 3] * 6)]}


def check_cards(match):
    position = match.position
    cards = chain(*position.hands, *position.piles.values(), position.stock)
    assert sorted(map(piece, cards)) == sorted(match.rules.deck)
    assert all(is_king(position.piles[name][0]) for name in CORNERS if position.piles[name])
    for name, pile in position.piles.items():
        # A pile that has moved to a corner was built by the rule for sides.
        ways = {match.rules.sides, match.rules.corners if name in CORNERS else match.rules.sides}
        for under, card in pairwise(pile):
            assert rank(card) == rank(under) - 1
            assert is_red(card) != is_red(under) or card[-1] == under[-1]
            assert ("suit" if card[-1] == under[-1] else "color") in ways


def check_turn(state):
    """The duties and draws of the last step."""
    rules, position, events = state.match.rules, state.match.position, state.steps[-1].events
    has_room = not all(position.piles[corner] for corner in CORNERS)
    for event in events:
        if isinstance(event, CardsDrawn) and rules.drawn_kings == "corner":
            assert not (has_room and any(map(is_king, event.cards)))
        elif isinstance(event, KingDrawn):
            assert (rules.drawn_kings, position.piles[event.to]) == ("corner", (event.card,))
        elif isinstance(event, TurnEnded) and rules.must_fill and position.hands[event.seat]:
            assert all(position.piles[side] for side in SIDES)


def check_deal(state, deck):
    """As docs/bots/deals.md has it. Whoever starts may have drawn already."""
    match, left = state.match, list(deck)
    for number, seat in enumerate(state.seats):
        size = max(3, match.rules.hand_size - (seat.help.fewer_cards if seat.help else 0))
        dealt = {left.pop(0) for _ in range(0 if number in match.dropped_out else size)}
        drawn = (
            e.cards
            for e in state.steps[0].events[1:]
            if isinstance(e, CardsDrawn) and e.seat == number
        )
        assert set(match.position.hands[number]) == dealt.union(*drawn)


def check_chips(match, ledger):
    """The ledger counts the pot from the events alone, as a player at the table would."""
    seen = view(match, None)
    assert seen.pot == ledger.pot
    if match.rules.scoring == "chips":
        assert sum(seen.standings) + ledger.pot == 25 * len(seen.standings)
    elif match.position.over:
        assert sum(match.results[-1].points) == ledger.won


class Ledger:
    def __init__(self):
        self.carried = self.pot = self.won = 0

    def follow(self, state):
        self.pot, deeds = self.carried + len(state.seats), set()
        self.won, is_boxed = 0, state.match.rules.scoring == "pot"
        for event in chain.from_iterable(step.events for step in state.steps):
            deeds.add(kind := event.__struct_config__.tag)
            if kind == "end":
                is_idle = "move" not in deeds if is_boxed else bool({"draw", "king"} & deeds)
                self.pot += is_idle and "play" not in deeds
                deeds.clear()
            elif kind == "round_over" and event.went_out is not None:
                self.pot, self.won = 0, self.pot + sum(map(len, state.match.position.hands))


def check_legal_is_what_is_accepted(match):
    position = match.position
    cards = (*position.hand, *position.stock[:1], *position.hands[position.turn - 1][:1])
    names = {card: (None, *DECK) if card in JOKERS else (None, "6H") for card in cards}
    plays = [Play(card, to, name) for card in names for to in PILE_NAMES for name in names[card]]
    accepted = []
    for action in (*plays, *(Move(*ends) for ends in product(PILE_NAMES, repeat=2)), End()):
        try:
            rounds.act(match.rules, position, action)
        except IllegalActionError:
            continue
        accepted.append(action)
    assert Counter(view(match, position.turn).legal) == Counter(accepted)
    assert notation.read(notation.write(position)) == position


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


def check_view(state, seat, luck):
    match = state.match
    seen = view(match, seat)
    assert seen == view(with_hidden_cards_swapped(match, seat, luck), seat)
    told = chain(*(getattr(as_seen(event, seat), "cards", ()) for event in state.steps[-1].events))
    assert {*told} <= {*seen.hand, *chain(*seen.piles.values())}


def check_frame_and_computers(table, seat, luck):
    state, frame = table.state, table.frame(seat)
    # What a joker stands for says nothing of where the real card is.
    text = re.sub(r'=\w\w|"as": "\w\w"', "", json.dumps(frame))
    visible = {*frame["hand"], *map(piece, chain(*state.match.position.piles.values()))}
    assert set(re.findall(r"\b(?:[A2-9TJQK][SHDC]|X[12])\b", text)) <= visible
    assert table.identity.secret not in text

    swapped = with_hidden_cards_swapped(state.match, seat, luck)
    steps = (*state.steps[:-1], replace(state.steps[-1], match=swapped))
    assert table.frame(seat, replace(state, steps=steps)) == frame
    if seat == state.turn:
        real, other = view(state.match, seat), view(swapped, seat)
        assert hints.hint("wily", real) == hints.hint("wily", other)
        for level in ("easy", "smart", "clever", "expert"):
            assert levels.choose(level, real, "seed") == levels.choose(level, other, "seed")
            assert levels.choose(level, real, "seed") in real.legal


def take_a_step(table, luck):
    state = table.state
    if table.step_by_itself():
        return
    if state.phase == "scored":
        table.send(luck.choice(state.awaited), "next")
    elif luck.random() < 0.1 and state.undo_target(state.turn):
        table.send(state.turn, "undo")
    else:
        action = luck.choice(view(state.match, state.turn).legal)
        table.send(state.turn, msgspec.to_builtins(action))


def play_match(rules, others, seed, thoroughness=1.0):
    """With no "human" in `others` the host leaves too, so that only computers play.

    `thoroughness` is the share of the first round's steps that also get the slow checks. Each later
    round gets fewer, so that one long match does not take the time of many deals and rules.
    """
    luck = Random(seed)
    kinds = ["human", *others][: rules.most_players]
    table = PaperTable(*kinds, secret=f"secret-{seed}", rules=rules)
    for seat in table.state.people:
        if luck.random() < 0.3:
            table.send(
                0, "help", seat=seat, hints=luck.random() < 0.5, fewer_cards=luck.randint(0, 3)
            )
    was_helped = table.state.has_helped_seat
    table.send(0, "start")
    assert not (was_helped and table.state.rated)
    if "human" not in others and luck.random() < 0.7:
        table.send(0, "leave")
    replayed, ledger = TableState(), Ledger()
    while True:
        state, match = table.state, table.state.match
        for row in table.rows[replayed.version :]:
            replayed = advance(replayed, msgspec.json.decode(msgspec.json.encode(row), type=Row))
        assert (replayed.version, replayed.match) == (state.version, match)
        assert len(state.steps) < MOST_STEPS_IN_A_ROUND, "The round does not end."
        assert match.round < MOST_ROUNDS, "The match does not end."
        check_cards(match)
        check_turn(state)
        if isinstance(table.rows[-1].entry, Dealt):
            check_deal(state, table.rows[-1].entry.deck)
        if rules.scoring in ("chips", "pot"):
            ledger.follow(state)
            check_chips(match, ledger)
        if state.phase == "finished":
            assert replayed == state
            assert match.winners
            return table
        if state.phase == "playing":
            viewer = luck.choice([None, state.turn, luck.randrange(len(kinds))])
            check_view(state, viewer, luck)
            if luck.random() < thoroughness / match.round:
                check_legal_is_what_is_accepted(match)
                check_frame_and_computers(table, viewer, luck)
        take_a_step(table, luck)
        if table.state.match.round > match.round:
            ledger.carried = ledger.pot


def play_seed(seed):
    luck = Random(f"options {seed}")
    rules = Rules(**{name: luck.choice(values) for name, values in VALUES.items()})
    kinds = ["easy", "smart", "expert", *["human"] * luck.randrange(2)]
    try:
        table = play_match(rules, luck.choices(kinds, k=luck.randint(1, 5)), seed, 0.02)
    except Exception as error:
        error.add_note(f"seed {seed}: {rules}")
        raise
    results = table.state.match.results
    return Counter(
        matches=1,
        computers_only=not table.state.people,
        rounds=len(results),
        blocked=sum(result.blocked for result in results),
        steps=len(table.rows),
    )


if __name__ == "__main__":
    tally = Counter()
    with Pool() as pool:
        for start in count(step=200):
            tally += sum(pool.map(play_seed, range(start, start + 200)), Counter())
            print(dict(tally), flush=True)
            if tally["rounds"] >= int(sys.argv[1]):
                break

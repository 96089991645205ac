"""Each reason that a review can give is checked by asking the engine, with every card known."""

import re
from collections import Counter
from itertools import chain, pairwise
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from game.computer import levels
from game.engine import match as matches
from game.engine import piles, shuffle
from game.engine import round as rounds
from game.engine.actions import End, Move, Play
from game.engine.cards import DECK, color_name, face, full_name, is_joker, piece
from game.engine.piles import PILE_NAMES, SIDES
from game.engine.rules import Rules
from game.engine.view import view
from game.practice.turn_table import PastTurn, TurnTable
from game.protocol.decoding import decode
from game.review import reasons, turns
from game.review.comparison import Comparison
from tests.support.positions import at, play
from tests.support.random_play import VALUES
from tests.support.reasons import any_legal_action


def laid_on(note, table, hand):
    """The card that each legal play or move would lay, and the pile that it would go to."""
    position = replace(note.start.position.with_hand(tuple(hand)), piles=table)
    return [
        (face(table[each.source][0] if isinstance(each, Move) else each.laid), each.to)
        for each in rounds.legal(note.start.rules, position)
        if each != End()
    ]


def topped_by(table, cards):
    return {name for name, pile in table.items() if pile and face(pile[-1]) in cards}


def replies_with(note, kind):
    """The named player's replies that laid the named card."""
    return [
        (before, action)
        for before, action in note.replies
        if before.position.turn == note.other and isinstance(action, kind)
        if face(
            action.laid if isinstance(action, Play) else before.position.piles[action.source][0]
        )
        in note.card
    ]


def had_a_place(note, is_there):
    match, found = note.start, False
    for _, action in note.slip.steps:
        if isinstance(action, Play) and action.card in note.card & {*note.slip.made.hand}:
            found |= is_there(match.position.piles, action.to)
        match, _ = matches.act(match, action)
    return found and match.position.over and not match.position.hand


def was_let(note, kind):
    return any(
        action.to in topped_by(before.position.piles, note.top)
        and piece(before.position.piles[action.to][-1]) in note.start.position.hand
        for before, action in replies_with(note, kind)
    )


def made_a_place(note, hand):
    tops = topped_by(note.made, note.top)
    cards = [card for card in hand if card in note.card]
    return any(card in cards and to in tops for card, to in laid_on(note, note.made, cards))


def could_move(note):
    return any(card in note.card for card, _ in laid_on(note, note.made, ()))


def would_let_it_move(note):
    """Wherever the unseen card is laid."""
    side = next(s for s in SIDES if note.made[s] and face(note.made[s][0]) in note.card)
    rests = note.rest & {*note.hidden}
    return rests and all(
        (face(note.made[side][0]), to) in laid_on(note, note.made | {to: (rest,)}, ())
        for rest in rests
        for to in {*PILE_NAMES} - {side}
    )


def keeps_a_place(note):
    held = {*note.slip.better.hand}
    return any(
        (card, to) in laid_on(note, note.made | {to: (top,)}, [card])
        for top in note.top & held
        for card in note.card & held
        for to in ("N", "NE")
    )


def nobody_could_use(note):
    """With the card lifted off again, no unseen card and no side goes there, after either turn."""
    ((name, left),) = [
        (name, pile[: pile.index(note.played)])
        for name, pile in note.made.items()
        if note.played in pile
    ]
    return face(left[-1]) in note.top and nothing_goes_on(note, left, [name])


def nothing_goes_on(note, pile, names):
    return not any(
        to == name
        for table in (note.made, note.slip.better.piles)
        for name in names
        for _, to in laid_on(note, table | {name: pile}, note.hidden)
    )


def held(note):
    return note.card & {*note.slip.made.hand} - {*note.slip.better.hand}


def counts_that_much(note):
    position, cost = note.start.position, note.start.scoring.hand_cost
    return any(cost(position.with_hand((c,)), position.turn) == note.cost for c in held(note))


CHECKS = {
    r"Every card had a place, .*: on": lambda note: had_a_place(
        note, lambda table, to: to in topped_by(table, note.top)
    ),
    r"Every card had a place, .*: an empty side": lambda note: had_a_place(
        note, piles.is_empty_side
    ),
    r"Every card had a place, .*: a corner": lambda note: had_a_place(
        note, lambda table, to: to not in SIDES and not table[to]
    ),
    r"let .* on it, and go out": lambda note: (
        was_let(note, Play | Move) and not note.next_turn.position.hands[note.other]
    ),
    r"let .* onto it, and free a side": lambda note: was_let(note, Move),
    r"let .* put .* on it\.": lambda note: was_let(note, Play),
    r"A pile could still move": lambda note: could_move(note) and replies_with(note, Move),
    r"A side was left empty": lambda note: any(
        piles.is_empty_side(note.made, action.to) for _, action in replies_with(note, Play)
    ),
    r"which .* was holding": lambda note: made_a_place(note, note.start.position.hands[note.other]),
    r"which was still unseen": lambda note: made_a_place(note, note.hidden),
    r"The next player could move": lambda note: could_move(note) and not note.end.position.blocked,
    r"Whoever plays": would_let_it_move,
    r"the joker could have filled any gap": lambda note: any(map(is_joker, note.slip.better.hand)),
    r"would have kept a place": keeps_a_place,
    r"There was no hurry": nobody_could_use,
    r"gained nothing": lambda note: any(
        nothing_goes_on(note, (card,), PILE_NAMES) for card in held(note)
    ),
    r"was a risk": counts_that_much,
    r"one more card to find a place for": held,
}


def check_turn(steps, actions, start, end):
    """Yields the pattern of each reason that there is for the turn, once it has proved true."""
    position = steps[start].position
    slip = Comparison(steps[start], turns.stopping_place(steps, start, end), "smart")
    others = (hand for seat, hand in enumerate(position.hands) if seat != position.turn)
    hidden = (*position.stock, *chain(*others))
    later = range(end, len(steps))
    again = next((n for n in later if steps[n].position.turn == position.turn), later[-1])
    name = full_name if steps[start].rules.suits_matter else color_name
    for reason in reasons.for_slip(slip, turns._until_next_turn(steps, end, position.turn)):
        words, values, *_ = reason.message.parts
        (pattern,) = [each for each in CHECKS if re.search(each, words)]
        note = SimpleNamespace(
            slip=slip,
            start=steps[start],
            end=steps[end],
            next_turn=steps[again],
            made=slip.made.piles,
            hidden=hidden,
            replies=list(zip(steps[end:again], actions[end:again], strict=True)),
            **reason._asdict(),
        )
        # A name becomes the cards that a reader could take it for.
        for key, value in values:
            called = str(value).partition(" ")[2]
            cards = {"X1", "X2"} if called == "joker" else {c for c in DECK if name(c) == called}
            setattr(note, key, value if key == "cost" else cards)
        assert CHECKS[pattern](note), (words, values, steps[start].rules, position, slip.made)
        yield pattern


def test_every_reason_for_a_slip_is_true_under_any_rules(monkeypatch):
    """Any turn might be the coach's, so half of the better turns are random too."""
    choose, luck, checked = levels.choose, Random("slips"), Counter()
    for number in range(80):
        chooser = (any_legal_action, choose)[number % 2]
        monkeypatch.setattr(levels, "choose", chooser)
        rules = Rules(**{name: luck.choice(values) for name, values in VALUES.items()})
        deck = shuffle.shuffled(str(number), 1, [], rules.deck)
        steps = [matches.deal(rules, deck, min(luck.randint(2, 3), rules.most_players), 0)[0]]
        actions = []
        while not steps[-1].position.over:
            seen = view(steps[-1], steps[-1].position.turn)
            actions.append((any_legal_action if luck.random() < 0.4 else choose)("smart", seen))
            steps.append(matches.act(steps[-1], actions[-1])[0])
        for start, end in pairwise([*turns.turn_starts(steps), len(steps) - 1]):
            if steps[0].scoring.has_going_out and turns.end_of_turn(steps, start) == end:
                checked.update(check_turn(steps, actions, start, end))
    # Random play seldom misses a way out that begins with a king.
    start = at("hands: KH / 3S; N: 7S; E: JC; S: JD; W: JH; stock: 2S")
    checked.update(check_turn([start, play(start, "end")], [End()], 0, 1))
    assert set(checked) == set(CHECKS)


@pytest.mark.parametrize(
    ("sides", "rules", "is_said"),
    [
        ("N: 9S 8H; NE: 5H", {}, True),
        ("N: 5H", {}, False),
        ("N: 9S 8H; NE: 5H", {"jokers": True}, False),
    ],
)
def test_no_hurry_is_not_said_if_a_side_or_a_joker_could_go_there(
    monkeypatch, sides, rules, is_said
):
    start = at(f"hands: 6C 5D AD / 3S; {sides}; E: JC; S: JD; W: 7H; stock: 2S", **rules)
    monkeypatch.setattr(levels, "choose", lambda *_: End())
    slip = Comparison(start, play(start, "6C W", "5D W").position, "smart")
    said = [str(reason.message.with_values(name="")) for reason in reasons.for_slip(slip, ())]
    words = "There was no hurry to play the red 5: nobody else could use the black 6."
    assert (words in said) == is_said


def test_the_verdict_on_a_second_try_names_the_opponent(monkeypatch):
    start = at("hands: 6C AD / 5H 9C; N: 2H; E: JC; S: JD; W: 7H; stock: 2S")
    monkeypatch.setattr(levels, "choose", lambda *_: End())
    monkeypatch.setattr("game.review.second_tries.CLOSE_ENOUGH", -1)
    table = TurnTable(PastTurn(start, start.position, "smart", ("Rosa", "Oma")))
    for number, command in enumerate(('"play", "card": "6C", "to": "W"', '"end"')):
        table.play(decode(f'{{"id": "{number}", "version": {number}, "type": {command}}}'))
    assert str(table.verdict().message).endswith("which Oma was holding.")

"""Why a turn was a slip, told with its cards. Each reason is a fact about the round.

The network that finds a slip has only numbers, so these are what usually lies behind one.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

from game.common.messages import Message, msg
from game.computer.descriptions import name_card
from game.engine import piles
from game.engine.actions import Move, Play
from game.engine.card_names import Role
from game.engine.cards import Card, Cards, face, followers, is_joker, piece
from game.engine.piles import SIDES, Piles
from game.review.comparison import Comparison


class Reply(NamedTuple):
    """Something that another player did before this one's next turn."""

    seat: int
    action: Play | Move
    piles: Piles  # before it
    was_last_card: bool


class Reason(NamedTuple):
    message: Message
    other: int | None = None  # the seat that `{name}` stands for


def for_slip(slip: Comparison, replies: Sequence[Reply]) -> Iterator[Reason]:
    """Every reason that holds, the most telling first."""
    if slip.could_go_out:
        return _missed_way_out(slip)
    return chain(_used(slip, replies), _given_away(slip), _held(slip), _sides(slip))


def _name(slip: Comparison, card: Card, role: Role = "object") -> Message:
    return msg("the joker") if is_joker(card) else name_card(slip.seen.rules, card, role)


def _missed_way_out(slip: Comparison) -> Iterator[Reason]:
    for seen, action in slip.steps:
        if isinstance(action, Play) and action.card in slip.made.hand:
            card, pile = _name(slip, action.card), seen.piles[action.to]
            if pile:
                words = msg("Every card had a place, even {card}: on {top}.", card=card)
                yield Reason(words.with_values(top=_name(slip, pile[-1])))
            elif action.to in SIDES:
                yield Reason(msg("Every card had a place, even {card}: an empty side.", card=card))
            else:
                yield Reason(msg("Every card had a place, even {card}: a corner.", card=card))
            return


def _used(slip: Comparison, replies: Sequence[Reply]) -> Iterator[Reason]:
    """What others did with an opening that the better turn would not have left."""
    went_out = {r.seat for r in replies if r.was_last_card and slip.seen.last_card_wins}
    for seat, action, table, _ in replies:
        is_move, pile = isinstance(action, Move), table[action.to]
        card = _name(slip, table[action.source][0] if isinstance(action, Move) else action.card)
        if pile and piece(pile[-1]) in slip.needlessly_played:
            if seat in went_out:
                words = msg("Playing {top} let {name} put {card} on it, and go out.")
            elif is_move:
                words = msg("Playing {top} let {name} move {card} onto it, and free a side.")
            else:
                words = msg("Playing {top} let {name} put {card} on it.")
            yield Reason(words.with_values(top=_name(slip, pile[-1]), card=card), seat)
        elif _is_open(slip, slip.better.piles):
            continue
        elif isinstance(action, Move) and action in piles.moves(slip.seen.rules, slip.made.piles):
            words = msg(
                "A pile could still move. {name} moved {card}, and freed a side.", card=card
            )
            yield Reason(words, seat)
        elif not pile and piles.is_empty_side(slip.made.piles, action.to):
            yield Reason(
                msg("A side was left empty, and {name} used it for {card}.", card=card), seat
            )


def _given_away(slip: Comparison) -> Iterator[Reason]:
    rules, table = slip.seen.rules, slip.made.piles
    role: Role = "object" if rules.corners == "suit" else "indefinite object"
    openings = [
        (card, {"top": _name(slip, pile[-1]), "card": _name(slip, card, role)})
        for name, pile in table.items()
        if pile and piece(pile[-1]) in slip.needlessly_played
        for card in _unseen(slip, piles.wanted(rules, table, name))
    ]
    for (card, values), (seat, hand) in product(openings, enumerate(slip.hands)):
        if card in hand:
            words = msg("Playing {top} made a place for {card}, which {name} was holding.")
            yield Reason(words.with_values(**values), seat)
    for _, values in openings:
        words = msg("Playing {top} made a place for {card}, which was still unseen.")
        yield Reason(words.with_values(**values))
    for played in slip.needlessly_played:
        if is_joker(played):
            yield Reason(msg("Kept in hand, the joker could have filled any gap later."))
            continue
        for card in (each for each in followers(played) if each in slip.better.hand):
            words = msg("Keeping {top} would have kept a place for {card} that nobody could take.")
            yield Reason(words.with_values(top=_name(slip, played), card=_name(slip, card)))
        words = msg("Keeping {card} would have saved a play for a later turn.")
        yield Reason(words.with_values(card=_name(slip, played)))


def _held(slip: Comparison) -> Iterator[Reason]:
    for card in slip.needlessly_held:
        name, cost = _name(slip, card), slip.seen.scoring.card_cost(card)
        if not is_joker(card) and not _unseen(slip, followers(card)):
            yield Reason(
                msg("Holding {card} gained nothing: no unseen card could follow it.", card=name)
            )
        if cost > 1:
            words = msg("Holding {card} was a risk: left in the hand, it counts {cost}.")
            yield Reason(words.with_values(card=name, cost=cost))
        yield Reason(msg("Holding {card} left one more card to find a place for.", card=name))


def _sides(slip: Comparison) -> Iterator[Reason]:
    if _is_open(slip, slip.better.piles):
        return
    for move in piles.moves(slip.seen.rules, slip.made.piles):
        card = _name(slip, face(slip.made.piles[move.source][0]))
        yield Reason(msg("The next player could move {card}, and take its side.", card=card))


def _is_open(slip: Comparison, table: Piles) -> bool:
    """Whether the next player has a side to use, whatever they hold."""
    return not all(table[side] for side in SIDES) or bool(piles.moves(slip.seen.rules, table))


def _unseen(slip: Comparison, cards: Cards) -> Cards:
    seen = set(map(piece, chain(slip.seen.hand, *slip.seen.piles.values())))
    return tuple(card for card in cards if card not in seen)

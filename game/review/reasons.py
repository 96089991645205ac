"""Why a turn was a slip, told with its cards. Each reason is a fact about the round.

The network that finds a slip has only numbers, so these are what usually lies behind one.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import Final, NamedTuple

from game.common.messages import Message, msg
from game.computer import deductions
from game.engine import piles
from game.engine.actions import Move, Play
from game.engine.cards import DECK, Card, face, followers, is_joker, piece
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
    played: Card | None = None  # the card that it says would have been better kept


PLAIN: Final = Reason(msg("There is a better turn."))  # for a slip that has no other


def for_slip(slip: Comparison, replies: Sequence[Reply]) -> Iterator[Reason]:
    """Every reason that holds, the most telling first."""
    if slip.could_go_out:
        return _missed_way_out(slip)
    return chain(_used(slip, replies), _given_away(slip), _sides(slip), _kept(slip), _held(slip))


def _missed_way_out(slip: Comparison) -> Iterator[Reason]:
    for seen, action in slip.steps:
        if isinstance(action, Play) and action.card in slip.made.hand:
            card, pile = slip.name(action.card), seen.piles[action.to]
            if pile:
                words = msg("Every card had a place, even {card}: on {top}.", card=card)
                yield Reason(words.with_values(top=slip.name(pile[-1])))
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
        laid = table[action.source][0] if isinstance(action, Move) else action.laid
        if _has_a_place(slip, slip.better.piles, laid):
            continue
        if pile and (played := piece(pile[-1])) in slip.needlessly_played:
            if seat in went_out:
                words = msg("Playing {top} let {name} put {card} on it, and go out.")
            elif is_move:
                words = msg("Playing {top} let {name} move {card} onto it, and free a side.")
            else:
                words = msg("Playing {top} let {name} put {card} on it.")
            yield Reason(
                words.with_values(top=slip.name(pile[-1]), card=slip.name(laid)), seat, played
            )
        elif isinstance(action, Move) and _was_left_to_move(slip, action, laid):
            words = msg("A pile could still move. {name} moved {card}, and freed a side.")
            yield Reason(words.with_values(card=slip.name(laid)), seat)
        elif not pile and piles.is_empty_side(slip.made.piles, action.to):
            words = msg("A side was left empty, and {name} used it for {card}.")
            yield Reason(words.with_values(card=slip.name(laid)), seat)


def _given_away(slip: Comparison) -> Iterator[Reason]:
    rules, table = slip.seen.rules, slip.made.piles
    openings = [
        (card, piece(pile[-1]), {"top": slip.name(pile[-1]), "card": _any_copy(slip, card)})
        for name, pile in table.items()
        if pile and piece(pile[-1]) in slip.needlessly_played
        for card in deductions.unseen(slip.seen, piles.wanted(rules, table, name))
    ]
    for (card, played, values), (seat, hand) in product(openings, enumerate(slip.hands)):
        if card in hand:
            words = msg("Playing {top} made a place for {card}, which {name} was holding.")
            yield Reason(words.with_values(**values), seat, played)
    for _, played, values in openings:
        words = msg("Playing {top} made a place for {card}, which was still unseen.")
        yield Reason(words.with_values(**values), None, played)


def _sides(slip: Comparison) -> Iterator[Reason]:
    rules, made, better = slip.seen.rules, slip.made.piles, slip.better.piles
    if made == slip.seen.piles and deductions.passing_ends_the_round(slip.seen):
        return  # Nobody had another turn.
    if all(better[side] for side in SIDES) and not piles.moves(rules, better):
        for move in piles.moves(rules, made):
            card = slip.name(made[move.source][0])
            yield Reason(msg("The next player could move {card}, and take its side.", card=card))
    if rules.sides != rules.corners:
        return  # Whether a pile could move onto a card would depend on where that was played.
    for bottom in (made[side][0] for side in SIDES if made[side]):
        above = tuple(card for card in DECK if face(bottom) in piles.could_follow(rules, card))
        rests = deductions.unseen(slip.seen, above)
        if rests and piece(bottom) in slip.needlessly_played:
            words = msg("Whoever plays {rest} can move {card} onto it, and take that side.")
            values = {"rest": _any_copy(slip, rests[0]), "card": slip.name(bottom)}
            yield Reason(words.with_values(**values), None, piece(bottom))


def _kept(slip: Comparison) -> Iterator[Reason]:
    """What holding a card would have allowed."""
    for played in slip.needlessly_played:
        if is_joker(played):
            yield Reason(
                msg("Kept in hand, the joker could have filled any gap later."), None, played
            )
            continue
        name, pile = next(each for each in slip.made.piles.items() if played in each[1])
        in_suit = piles.builds_in_suit(slip.seen.rules, name)
        for card in (each for each in followers(played, in_suit) if each in slip.better.hand):
            words = msg("Keeping {top} would have kept a place for {card} that nobody could take.")
            yield Reason(
                words.with_values(top=slip.name(played), card=slip.name(card)), None, played
            )
        if played in pile[1:]:
            under = pile[pile.index(played) - 1]
            if not _others_could_build_on(slip, under):
                words = msg("There was no hurry to play {card}: nobody else could use {top}.")
                values = {"card": slip.name(played), "top": slip.name(under)}
                yield Reason(words.with_values(**values), None, played)


def _held(slip: Comparison) -> Iterator[Reason]:
    for card in slip.needlessly_held:
        name, cost = slip.name(card), slip.seen.scoring.card_cost(card)
        if not is_joker(card) and not _others_could_build_on(slip, card):
            yield Reason(
                msg("Holding {card} gained nothing: no unseen card could follow it.", card=name)
            )
        if cost > 1:
            words = msg("Holding {card} was a risk: left in the hand, it counts {cost}.")
            yield Reason(words.with_values(card=name, cost=cost))
        yield Reason(msg("Holding {card} left one more card to find a place for.", card=name))


def _others_could_build_on(slip: Comparison, card: Card) -> bool:
    """With an unseen card, or by moving a side that was there before the turn or after either."""
    tables = slip.seen.piles, slip.made.piles, slip.better.piles
    bottoms = {face(table[side][0]) for table in tables for side in SIDES if table[side]}
    could_move = not bottoms.isdisjoint(piles.could_follow(slip.seen.rules, card))
    return could_move or deductions.unseen_card_could_follow(slip.seen, card)


def _was_left_to_move(slip: Comparison, move: Move, bottom: Card) -> bool:
    """The same pile, and not one that has been started on that side since."""
    made = slip.made.piles
    return move in piles.moves(slip.seen.rules, made) and made[move.source][0] == bottom


def _has_a_place(slip: Comparison, table: Piles, card: Card) -> bool:
    return bool(piles.plays(slip.seen.rules, table, (face(card),)))


def _any_copy(slip: Comparison, card: Card) -> Message:
    return slip.name(card, "object" if slip.seen.rules.suits_matter else "indefinite object")

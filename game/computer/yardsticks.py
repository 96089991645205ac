"""Simple players to measure others by. They are not offered at tables."""

from itertools import chain
from typing import Final

from game.computer import advice, chains, going_out, smart
from game.computer.chains import COPIES, LENGTH
from game.engine import piles
from game.engine.actions import Action, End, Move, Play
from game.engine.cards import DECK, Cards, followers, is_joker, is_king, piece, rank
from game.engine.piles import SIDES, Piles
from game.engine.view import View

BIG_HAND: Final = 8


def tips(view: View) -> Action:
    """The usual advice, with no looking ahead."""
    return advice.ranked(view)[0]


def holds_kings(view: View) -> Action:
    """The same, but it keeps its kings until it can go out or the stock is gone."""
    ranked = advice.ranked(view)
    kept = [a for a in ranked if not (isinstance(a, Play) and is_king(a.card) and view.stock)]
    return _way_out(view) or (kept or ranked)[0]


def keeper(view: View) -> Action:
    """The best simple policy for two players: it weighs what each card gives away."""
    if step := _way_out(view) or next((a for a in view.legal if isinstance(a, Move)), None):
        return step
    plays = [a for a in view.legal if isinstance(a, Play) and not is_joker(a.card)]
    builds = {play.card for play in plays if not piles.is_empty_side(view.piles, play.to)}
    plays = [p for p in plays if p.card not in builds or not piles.is_empty_side(view.piles, p.to)]
    if not view.stock and len(view.hand_sizes) == 2 and view.last_card_wins:
        choice = _with_both_hands_known(view, plays)
    else:
        best = max(plays, key=lambda play: _worth(view, play), default=None)
        choice = best if best and _worth(view, best) > 0 else None
    return choice or (End() if End() in view.legal else smart.choose(view))


def plugger(view: View) -> Action:
    """Never leaves a side open, and lays only what opens little. It is kept out of training."""
    if step := _way_out(view):
        return step
    seen = {piece(card) for card in chain(view.hand, *view.piles.values())}

    def opened(play: Play) -> int:
        return sum(card not in seen for card in followers(play.laid))

    plays = [a for a in view.legal if isinstance(a, Play) and not is_joker(a.card)]
    if fills := [play for play in plays if piles.is_empty_side(view.piles, play.to)]:
        return min(fills, key=lambda play: (opened(play), rank(play.card)))
    moves = [a for a in view.legal if isinstance(a, Move)]
    safe = [play for play in plays if opened(play) < COPIES or not view.stock]
    liked: list[Action] = [*moves, *safe]
    return next(iter(liked), End() if End() in view.legal else smart.choose(view))


def _way_out(view: View) -> Play | Move | None:
    return going_out.first_step(view.rules, view.piles, view.hand) if view.last_card_wins else None


def _worth(view: View, play: Play) -> float:
    c, held = chains.link(play.card), chains.counts(view.hand)
    laid = chains.counts(chain(*view.piles.values()))
    unseen = [COPIES - mine - shown for mine, shown in zip(held, laid, strict=True)]
    is_ace = c % LENGTH == 0
    held_below, unseen_below = (0, 0) if is_ace else (held[c - 1], unseen[c - 1])
    opens = not is_ace and c - 1 in [chains.link(view.piles[s][0]) for s in SIDES if view.piles[s]]
    if not piles.is_empty_side(view.piles, play.to) or is_king(play.card):
        others = [size for seat, size in enumerate(view.hand_sizes) if seat != view.seat]
        bonus = 2 * opens + 2 * is_ace + 5 * (held_below > 0) + 5 * (min(others) >= BIG_HAND)
        return -3.5 + 2 * unseen[c] - 4 * unseen_below + bonus
    is_a_top = c in [chains.link(pile[-1]) for pile in view.piles.values() if pile]
    given_away = 3 * unseen[c + 1] - 3 * unseen[c] + 5 * unseen_below + 2 * opens
    return (
        10.5
        - given_away
        + 4 * is_a_top
        + 3 * held[c + 1]
        + 4 * held_below
        + 0.4 * (view.stock - 17)
    )


def _with_both_hands_known(view: View, plays: list[Play]) -> Play | None:
    shown = {piece(card) for card in chain(view.hand, *view.piles.values())}
    theirs = tuple(card for card in DECK if card not in shown)
    if sum(map(view.scoring.card_cost, view.hand)) < sum(map(view.scoring.card_cost, theirs)):
        return None

    def merit(play: Play) -> tuple[bool, int, bool, int]:
        table, _ = piles.after(view.piles, view.hand, play)
        is_safe = not going_out.first_step(view.rules, table, theirs)
        return is_safe, _need(table, theirs), is_king(play.card), -rank(play.card)

    best = max(plays, key=merit, default=None)
    pass_ends_the_round = view.passes > 0 and not view.acted
    return best if best and (merit(best)[0] or pass_ends_the_round) else None


def _need(table: Piles, hand: Cards) -> int:
    return chains.needing_a_side(chains.counts(chain(hand, *table.values())))

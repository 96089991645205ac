"""The usual advice: move piles, play kings, build, then start the longest run on an empty side."""

from game.engine import piles
from game.engine.actions import Action, End, Move, Play
from game.engine.cards import Card, Cards, face, followers, is_ace, is_joker, is_king, is_red, rank
from game.engine.piles import CORNERS, SIDES, Piles
from game.engine.rules import Rules
from game.engine.view import View


def ranked(view: View) -> list[Action]:
    """The legal actions worth weighing, best first. Those after End are better left unplayed."""
    actions = best_first(view.rules, view.piles, view.hand)
    if view.scoring.rewards_corners:
        actions.sort(key=lambda action: not collects_a_corner(view.piles, action))
    ending = [End()] if End() in view.legal else []
    held = [action for action in actions if _is_worth_keeping(view, action)]
    return [*(action for action in actions if action not in held), *ending, *held]


def best_first(rules: Rules, table: Piles, hand: Cards) -> list[Play | Move]:
    """Every play and move, less those names for a joker that are no better than another."""
    waiting = {*hand, *(face(table[side][0]) for side in SIDES if table[side])}
    kept: dict[object, Play | Move] = {}
    for action in piles.openings(rules, table, hand):
        if isinstance(action, Play) and action.stands_for:
            kept.setdefault((action.to, _use_of(rules, action.stands_for, waiting)), action)
        else:
            kept[action] = action
    return sorted(
        kept.values(), key=lambda action: _priority(rules, table, hand, action), reverse=True
    )


def collects_a_corner(table: Piles, action: Play | Move) -> bool:
    top = action.laid if isinstance(action, Play) else table[action.source][-1]
    return action.to in CORNERS and is_ace(top)


def _use_of(rules: Rules, name: Card, waiting: set[Card]) -> object:
    """What tells one name for a joker from another: None if no card at hand could follow it."""
    if waiting.isdisjoint(piles.could_follow(rules, name)):
        return None
    return name if rules.suits_matter else (rank(name), is_red(name))


def _priority(rules: Rules, table: Piles, hand: Cards, action: Play | Move) -> tuple[int, ...]:
    if isinstance(action, Move):
        return (4, action.to in CORNERS)
    card, fills = action.laid, piles.is_empty_side(table, action.to)
    if is_joker(action.card):
        return (0, not fills, _run_length(rules, card, hand))
    if fills:
        return (1, _run_length(rules, card, hand), rank(card))
    return (3 if is_king(card) else 2, rank(card), action.to in CORNERS)


def _run_length(rules: Rules, card: Card, hand: Cards) -> int:
    fitting = followers(card, rules.sides == "suit")
    following = next((other for other in hand if other in fitting), None)
    return 1 + (_run_length(rules, following, hand) if following else 0)


def _is_worth_keeping(view: View, action: Play | Move) -> bool:
    """While the stock lasts, people save a joker for a gap, and an ace for a corner that scores."""
    if isinstance(action, Move) or not view.stock:
        return False
    if view.scoring.rewards_corners and (is_ace(action.card) or is_joker(action.card)):
        return not collects_a_corner(view.piles, action)
    if not is_joker(action.card) or (view.scoring.fines_idle_turns and not view.played):
        return False
    if view.last_card_wins and all(map(is_joker, view.hand)):
        return False
    table, hand = piles.after(view.piles, view.hand, action)
    others = tuple(card for card in hand if not is_joker(card))
    return not any(opened.to == action.to for opened in piles.openings(view.rules, table, others))

from game.computer import advice, going_out, smart
from game.computer.expert import search
from game.engine import piles
from game.engine.actions import Action, End, Move, Play
from game.engine.cards import followers, is_ace, is_joker, rank
from game.engine.piles import CORNERS
from game.engine.view import View

# A corner that is built down this far is within another player's reach.
WITHIN_REACH = 5


def choose(view: View) -> Action:
    if view.last_card_wins and (step := going_out.first_step(view.rules, view.piles, view.hand)):
        return step
    if view.scoring.rewards_corners:
        return _race_for_corners(view)
    # The network knows nothing of jokers, and with no stock left one is a liability.
    holds_a_joker_too_long = not view.stock and any(map(is_joker, view.hand))
    plan = None if holds_a_joker_too_long else search.best_plan(view)
    if plan is None:
        return smart.choose(view)
    return plan.actions[0] if plan.actions else End()


def _race_for_corners(view: View) -> Action:
    """Nobody goes out, which is all that the network was trained for."""
    return next(
        a for a in advice.ranked(view) if isinstance(a, End) or not _sets_up_another(view, a)
    )


def _sets_up_another(view: View, action: Play | Move) -> bool:
    if action.to not in CORNERS or End() not in view.legal or not view.stock:
        return False
    table, hand = piles.after(view.piles, view.hand, action)
    top = table[action.to][-1]
    if rank(top) > WITHIN_REACH:
        return False
    in_suit = piles.builds_in_suit(view.rules, action.to)
    while following := [card for card in hand if card in followers(top, in_suit)]:
        top = following[0]
    return not is_ace(top)

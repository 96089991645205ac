"""Expert's choices: a way out if there is one, then a solved ending, then the network's."""

from contextlib import suppress
from functools import partial

from game.computer import going_out, smart, turns
from game.computer.expert import ending, search
from game.engine.actions import Action, End
from game.engine.cards import Cards
from game.engine.view import View


def turn(view: View, most_work: int | None = None) -> turns.Turn:
    """An ending is solved once, for the whole turn, if it takes no more than `most_work`."""
    cards = _cards_that_settle_it(view, most_work)
    return turns.follow(view, by_judgment if cards is None else partial(lay, cards))


def by_judgment(view: View, is_a_duel: bool = False) -> Action:
    if view.last_card_wins and (step := going_out.first_step(view.rules, view.piles, view.hand)):
        return step
    if view.scoring.rewards_corners:
        return smart.choose(view)  # the networks know only the race to go out
    plan = search.best_plan(view, is_a_duel)
    return plan.actions[0] if plan.actions else End()


def _cards_that_settle_it(view: View, most_work: int | None) -> Cards | None:
    """Those to lay for a sure win, or for a sure tie if playing on is likelier to lose."""
    theirs = ending.other_hand(view)
    if theirs is None or going_out.first_step(view.rules, view.piles, view.hand):
        return None
    solver = ending.Ending(view, theirs, most_work)
    with suppress(ending.TooBigError):
        cards = solver.winning_cards()
        if cards is None and search.best_plan(view).value < 1 / 2:
            return solver.winning_cards(or_tying=True)
        return cards
    return None


def lay(cards: Cards, view: View) -> Action:
    """The next step in laying just these cards."""
    left = tuple(card for card in cards if card in view.hand)
    return (going_out.first_step(view.rules, view.piles, left) if left else None) or End()

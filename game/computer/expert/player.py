from game.computer import going_out, smart
from game.computer.expert import search
from game.engine.actions import Action, End
from game.engine.cards import is_joker
from game.engine.view import View


def choose(view: View) -> Action:
    if view.last_card_wins and (step := going_out.first_step(view.rules, view.piles, view.hand)):
        return step
    if view.scoring.rewards_corners:
        return smart.choose(view)  # the network knows only the race to go out
    # The network knows nothing of jokers, and with no stock left one is a liability.
    holds_a_joker_too_long = not view.stock and any(map(is_joker, view.hand))
    plan = None if holds_a_joker_too_long else search.best_plan(view)
    if plan is None:
        return smart.choose(view)
    return plan.actions[0] if plan.actions else End()

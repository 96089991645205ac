"""Whether the coach names the one bad habit that a bot has been given, and no other."""

import argparse
from collections import Counter
from collections.abc import Callable
from typing import Final, get_args

from game.computer import going_out, levels
from game.engine import match as matches
from game.engine import piles, shuffle
from game.engine.actions import Action, End, Move, Play
from game.engine.cards import is_joker, is_king
from game.engine.match import Match
from game.engine.rules import Rules
from game.engine.view import View, view
from game.review import habits, turns

# The bots play as this level does but for their habit, and it is also their coach.
LEVEL: Final = "wily"
ROUNDS: Final = 20  # as on the coach's page


def choose(habit: str | None, seen: View) -> Action:
    usual = levels.choose(LEVEL, seen)
    if habit == "missed_way_out":
        return End() if seen.played and len(seen.hand) == 1 else usual
    if going_out.first_step(seen.rules, seen.piles, seen.hand):
        return usual

    def first(wanted: Callable[[Play], bool], otherwise: Action = usual) -> Action:
        return next((a for a in seen.legal if isinstance(a, Play) and wanted(a)), otherwise)

    def fills(action: Action) -> bool:
        return isinstance(action, Play) and piles.is_empty_side(seen.piles, action.to)

    match habit, usual:
        case "early_joker", _:
            return first(lambda play: is_joker(play.card) and not fills(play))
        case "early_king", _:
            return first(lambda play: is_king(play.card) and not fills(play))
        case "early_card", _:
            return first(lambda play: bool(seen.piles[play.to]))
        case "unmoved_pile", Move():
            return End()
        case "empty_side", _ if fills(usual):
            return End()
        case "side_card", Play(card) if fills(usual):
            fit = {a.card for a in seen.legal if isinstance(a, Play) and not fills(a)}
            return first(lambda play: play.card != card and play.card not in fit)
        case "held_card", Play() if not fills(usual):
            return first(fills, next(iter(piles.moves(seen.rules, seen.piles)), End()))
    return usual


def play(habit: str | None, deal: str) -> list[Match]:
    """One round against Smart, with the bot in the first seat."""
    rules = Rules(jokers=habit == "early_joker")
    steps = [matches.deal(rules, shuffle.shuffled(deal, 1, (), rules.deck), 2, 0)[0]]
    while not (position := steps[-1].position).over:
        seen = view(steps[-1], position.turn)
        action = levels.choose("smart", seen) if position.turn else choose(habit, seen)
        steps.append(matches.act(steps[-1], action)[0])
    return steps


def named_for(habit: str | None, player: str, rounds: int = ROUNDS) -> list[str]:
    judged = (turns.judge(play(habit, f"{player} {n}"), {0: LEVEL}) for n in range(rounds))
    return [each.habit for each in habits.costliest(s for j in judged for s in turns.slips(j))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=10, help="for each habit")
    parser.add_argument("--seed", default="published")
    given = parser.parse_args()
    print(f"Of {given.players} bots with each habit, after {ROUNDS} rounds each")
    for habit in (None, *get_args(habits.Habit)):
        named = [named_for(habit, f"{given.seed} {n}") for n in range(given.players)]
        first = sum(each[:1] == [habit] for each in named)
        others = Counter(name for each in named for name in each if name != habit)
        print(f"{habit or 'none':15} named first {first:3}   others {dict(others)}", flush=True)


if __name__ == "__main__":
    main()

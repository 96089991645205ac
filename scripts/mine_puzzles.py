"""Writes seeds/puzzles.json from turns at which a computer could go out in real play."""

import json
from itertools import count
from pathlib import Path
from random import Random
from typing import Final

from msgspec.structs import replace

from game.arena.contest import play_match
from game.computer import going_out
from game.engine import notation, piles
from game.engine.position import Position
from game.engine.rules import Rules
from game.review.turns import turn_starts

FILE: Final = Path(__file__).parents[1] / "seeds" / "puzzles.json"
EACH_GRADE: Final = 122
HAND_SIZES: Final = range(4, 13)
TRIES: Final = 60
# The most that random play may succeed.
GRADES: Final = {"easy": 0.75, "medium": 0.35, "hard": 0.15}
RULES: Final = Rules()


def goes_out_by_luck(position: Position, luck: Random) -> bool:
    table, hand = position.piles, position.hand
    while hand and (actions := piles.openings(RULES, table, hand)):
        table, hand = piles.after(table, hand, luck.choice(actions))
    return not hand


def grade(position: Position) -> str | None:
    luck = Random(0)
    share = sum(goes_out_by_luck(position, luck) for _ in range(TRIES)) / TRIES
    return next((name for name, most in reversed(GRADES.items()) if share <= most), None)


def mine() -> list[dict[str, str]]:
    found: dict[str, list[str]] = {name: [] for name in GRADES}
    for number in count():
        if all(len(each) >= EACH_GRADE for each in found.values()):
            break
        names = Random(number).choices(["keeper", "holds-kings", "smart", "easy"], k=2)
        steps = [step.match for step in play_match(names, RULES, f"puzzle {number}").steps]
        for position in (steps[start].position for start in turn_starts(steps)):
            hand = position.hand
            if len(hand) in HAND_SIZES and going_out.first_step(RULES, position.piles, hand):
                if name := grade(position):
                    # Only what the player could see is kept, and a card for the other to hold.
                    hands = (hand, position.hands[1 - position.turn][:1])
                    found[name].append(
                        notation.write(replace(position, hands=hands, stock=(), turn=0, passes=0))
                    )
                break
    return [
        {"position": found[name][n], "grade": name} for n in range(EACH_GRADE) for name in GRADES
    ]


if __name__ == "__main__":
    FILE.write_text("[\n" + ",\n".join(map(json.dumps, mine())) + "\n]\n")

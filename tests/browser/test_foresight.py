"""The browser's guess at a play in flight, against what the engine then says."""

import json
import subprocess
from random import Random

from game.engine.rules import Rules
from tests.support.services import find
from tests.support.site import ROOT
from tests.support.tables import PaperTable

GUESS = """
import { json } from "node:stream/consumers";
import { runnerImport } from "vite";
const { module } = await runnerImport("./src/session/prediction.ts");
const cases = await json(process.stdin);
const guess = ([state, deeds]) => module.predict({ state, history: [] }, deeds).state;
console.log(JSON.stringify(cases.map(guess)));
"""


def plays_in_flight():
    """The frame as a turn began, the actions made since, and the frame that they led to."""
    for seed in range(16):
        luck, ways = Random(seed), ("color", "suit")
        rules = Rules(jokers=seed % 2 == 1, corners=ways[seed // 8], sides=ways[seed // 4 % 2])
        table = PaperTable("human", "human", secret=str(seed), rules=rules)
        table.send(0, "start")
        actions = []
        while (seat := table.state.turn) is not None:
            if not actions:
                began = table.frame(seat)
            actions = [*actions, luck.choice(table.frame(seat)["legal"])]
            table.send(seat, actions[-1])
            if actions[-1]["type"] == "end":
                actions = []
            else:
                yield began, actions, table.frame(seat)
                if table.state.turn == seat and luck.random() < 0.2:
                    table.send(seat, "undo")
                    actions = [*actions, {"type": "undo"}]
                    yield began, actions, table.frame(seat)


def test_the_browsers_one_rule_agrees_with_legal():
    cases = list(plays_in_flight())
    node = [find("node", "the development environment"), "--input-type=module", "--eval", GUESS]
    given = json.dumps([case[:2] for case in cases])
    ran = subprocess.run(
        node, input=given, cwd=ROOT / "frontend", stdout=subprocess.PIPE, text=True, check=True
    )
    assert len(cases) > 500
    for guess, (_, _, truth) in zip(json.loads(ran.stdout), cases, strict=True):
        assert (sorted(guess["hand"]), guess["piles"]) == (sorted(truth["hand"]), truth["piles"])
        assert sorted(map(str, guess["legal"])) == sorted(map(str, truth["legal"]))

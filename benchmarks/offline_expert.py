"""How long Expert thinks offline: the site's Pyodide, in Node, which has Chromium's engine."""

import json
import subprocess
from pathlib import Path
from typing import Final

ROOT: Final = Path(__file__).parents[1]
IN_PYODIDE: Final = """
import sys, time
sys.dont_write_bytecode = True
sys.path.append("/site")
time.process_time = time.perf_counter  # Pyodide has no clock for CPU time.
from game.arena import contest, entrants
from game.engine.rules import Rules
from game.offline.local_game import EFFORT

entrants.BUILT_IN["offline"] = entrants.by_level("expert", EFFORT)
for others, rules, deals in (
    (["judgment"], Rules(), 3),
    (["wily"] * 3, Rules(), 2),
    (["wily"], Rules(must_play="cards"), 5),
):
    names = ["offline", *others]
    games = [contest.play_from_every_seat(names, rules, str(n)) for n in range(deals)]
    times = sorted(round(1000 * each) for game in games for each in game.turn_seconds[0])
    slow = times[len(times) * 99 // 100]
    print(f"{others}, {rules.must_play}: {len(times)} turns, p99 {slow} ms, most {times[-1]} ms")
"""
IN_NODE: Final = """
const [root, wheel, source] = JSON.parse(process.argv[1]);
const python = await (await import("pyodide")).loadPyodide();
await python.loadPackage(wheel, { messageCallback() {} });
python.mountNodeFS("/site", root);
python.runPython(source);
"""

if __name__ == "__main__":
    wheel = next((ROOT / "frontend/dist/python").glob("msgspec-*wasm32.whl"))
    given = json.dumps([str(ROOT), str(wheel), IN_PYODIDE])
    command = ["node", "--input-type=module", "--eval", IN_NODE, given]
    subprocess.run(command, cwd=ROOT / "frontend", check=True)

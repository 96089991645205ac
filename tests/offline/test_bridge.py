"""What the browser's worker runs, here in CPython. `tests/browser/test_offline.py` has the rest."""

import json
import secrets
import subprocess
import sys
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest

from game.computer import levels
from game.computer.levels import LEVELS
from game.offline.bridge import Bridge
from game.offline.local_game import EFFORT
from game.views import offline_files
from game.web.rule_links import as_text
from tests.support.random_play import VALUES
from tests.support.site import ROOT

FORM = {"level": "smart", "opponents": "1", "mix": "same", "pace": "instant", "first": "host"}


class Device:
    def __init__(self, **request):
        self._bridge, self.state, self.saved, self.pause = Bridge(), None, None, None
        self.first = self.ask(**request)

    def ask(self, **request):
        answer = json.loads(self._bridge.answer(json.dumps(request)))
        if answer["frame"]["type"] == "state":
            self.state, self.saved, self.pause = answer["frame"], answer["saved"], answer["pause"]
            self.thinks = answer["thinks"]
        return answer["frame"]

    def send(self, command):
        command = {"id": secrets.token_hex(4), "version": self.state["version"], **command}
        answer = self.ask(type="send", command=json.dumps(command))
        while self.pause is not None:
            self.ask(type="step")
        return answer

    def play_to_the_end(self):
        while self.state["phase"] != "finished":
            action = self.state["legal"][0] if self.state["legal"] else {"type": "next"}
            assert self.send(action)["type"] == "state"


@pytest.fixture(autouse=True)
def fixed_deals(monkeypatch):
    monkeypatch.setattr("game.offline.local_game.secrets", type("", (), {"token_hex": str}))


@pytest.mark.parametrize("number", range(12))
def test_a_match_under_any_house_rules_is_played_out_and_saved_whole(number):
    luck = Random(number)
    rules = {name: as_text(luck.choice(values)) for name, values in VALUES.items()}
    short = {"target": "10", "rounds": "2", "first": "host"}
    form = FORM | rules | short | {"level": LEVELS[number % 6], "opponents": "2", "mix": "mixed"}
    device = Device(type="deal", form=form)
    assert (device.state["rules"]["scoring"], device.state["hints"]) == (rules["scoring"], True)
    device.play_to_the_end()
    again = Device(type="resume", saved=device.saved).state
    assert [again[n] for n in ("results", "piles")] == [
        device.state[n] for n in ("results", "piles")
    ]


def test_hints_and_undo_work_and_what_needs_the_site_is_refused():
    device = Device(type="deal", form=FORM)
    dealt = device.state
    assert device.send({"type": "hint"})["action"] in dealt["legal"]
    device.send({"type": "end"})
    assert device.state["hand"] != dealt["hand"]
    assert device.send({"type": "undo"})["hand"] == dealt["hand"]
    assert [device.send(c)["code"] for c in ({"type": "leave"}, {"type": "ping"})] == [
        "forbidden"
    ] * 2


def test_expert_thinks_once_during_its_pause_and_that_changes_nothing(monkeypatch):
    efforts = []

    def plan_by_thinking(view, past, effort, think=levels.plan_by_thinking):
        efforts.append(effort)
        return think(view, past, effort / 10)

    monkeypatch.setattr(levels, "plan_by_thinking", plan_by_thinking)
    device = Device(type="deal", form=FORM | {"level": "expert", "must_play": "cards"})
    while device.state["turn"] == 0:
        assert not device.thinks
        command = {"id": secrets.token_hex(4), "version": device.state["version"]}
        device.ask(type="send", command=json.dumps(command | device.state["legal"][-1]))
    assert (device.thinks, efforts) == (True, [])
    version = device.state["version"]
    assert (device.ask(type="think")["version"], efforts) == (version, [EFFORT])
    while device.state["turn"] == 1:
        device.ask(type="step")
    assert efforts == [EFFORT]


def test_rules_that_leave_no_stock_are_refused_and_nothing_is_saved():
    device = Device(type="deal", form=FORM | {"opponents": "5", "hand_size": "10"})
    assert ("At most 4 can play" in device.first["message"], device.saved) == (True, None)


@pytest.mark.parametrize(
    "file", sorted((ROOT / "tests/stored").glob("offline-*.txt")), ids=lambda f: f.stem
)
def test_a_game_that_an_earlier_release_saved_goes_on(file):
    saved, hand = file.read_text().splitlines()
    device = Device(type="resume", saved=saved)
    assert device.state["hand"] == hand.split()
    device.play_to_the_end()


def test_the_download_has_all_the_python_that_it_needs_and_needs_no_django(tmp_path):
    ZipFile(BytesIO(offline_files.engine("en"))).extractall(tmp_path)
    code = (
        "import sys; sys.modules['django'] = None\n"
        "from game.offline import bridge\n"
        "print(bridge.__file__, bridge.Bridge().answer(sys.argv[1]))"
    )
    request = json.dumps({"type": "deal", "form": FORM})
    said = subprocess.check_output([sys.executable, "-c", code, request], cwd=tmp_path, text=True)
    assert (said.startswith(str(tmp_path)), '"phase":"playing"' in said) == (True, True)

"""Logs written by earlier releases must replay to the same end."""

import json

import msgspec
import pytest

from game.engine import notation, shuffle
from game.engine.scoring import SYSTEMS
from game.table.entries import Dealt, Entry, Row
from game.table.reducer import replay
from tests.support.site import ROOT

RECORDS = sorted((ROOT / "seeds/matches").glob("*.json"))


@pytest.mark.parametrize("file", RECORDS, ids=lambda file: file.stem)
def test_a_recorded_match_replays_to_its_recorded_result(file):
    record = json.loads(file.read_text())
    entries = msgspec.convert(record["log"], list[Entry])
    state = replay(Row(version, entry) for version, entry in enumerate(entries, 1))

    assert json.loads(msgspec.json.encode(state.match.results)) == record["results"]
    assert list(state.winners) == record["winners"]
    assert notation.write(state.match.position).startswith(record["last_cards"])
    deals = [entry for entry in entries if isinstance(entry, Dealt)]
    for number, dealt in enumerate(deals, 1):
        assert dealt.deck == shuffle.shuffled(
            record["secret"], number, dealt.nonces, dealt.rules.deck
        )


def test_every_scoring_system_has_a_recorded_match():
    opened = [json.loads(file.read_text())["log"][0] for file in RECORDS]
    assert {entry["settings"]["rules"]["scoring"] for entry in opened} == set(SYSTEMS)

"""A round is read without the rounds before it, and comes out the same."""

import hashlib
import re

import msgspec
import pytest

from game.engine.rules import Rules
from game.jobs.periodic import rebuild_checkpoints
from game.models import Checkpoint
from game.services.blocking_table import BlockingTable
from game.store import checkpoints
from game.table.state import TableState
from tests.support.stored import store
from tests.support.tables import PaperTable

pytestmark = pytest.mark.django_db
MATCHES = [
    Rules(scoring="chips", rounds=9, jokers=True),
    Rules(scoring="elimination", target=200, corners="suit"),
]


def in_its_fourth_round(rules):
    paper, ends = PaperTable("human", "smart", "easy", rules=rules), []
    for _ in range(3):
        paper.send(0, "start")
        ends.append(paper.play_round().state)
        paper.send(0, "pace", pace=("fast", "normal")[len(ends) % 2])
    paper.send(0, "start")
    paper.run_computers()
    return store(paper), paper, ends


@pytest.mark.parametrize("rules", MATCHES)
def test_a_table_and_its_later_rounds_are_read_without_the_rows_before_them(rules):
    table, paper, ends = in_its_fourth_round(rules)
    table.log.filter(version__lte=ends[0].version).update(entry={})
    assert BlockingTable(table).context().state == paper.state
    assert [checkpoints.end_of_round(table.pk, number) for number in (2, 3)] == ends[1:]


def test_outdated_checkpoints_are_ignored_until_housekeeping_makes_them_again():
    table, paper, ends = in_its_fourth_round(MATCHES[0])
    written = list(table.checkpoints.order_by("round").values_list("version", "state"))
    Checkpoint.objects.filter(round=2).delete()
    Checkpoint.objects.filter(round=4).update(format=0, state="unreadable")
    assert BlockingTable(table).context().state == paper.state
    assert [checkpoints.end_of_round(table.pk, number) for number in (1, 2, 3)] == ends

    rebuild_checkpoints()
    assert list(table.checkpoints.order_by("round").values_list("version", "state")) == written
    assert checkpoints.tables_to_rebuild() == []


def test_the_format_is_raised_whenever_the_states_fields_change():
    """If this fails, raise `checkpoints.FORMAT`, and put both new values here."""
    fields = re.findall(r"encode_name='(\w+)'", repr(msgspec.inspect.type_info(TableState)))
    assert (checkpoints.FORMAT, hashlib.sha256(str(fields).encode()).hexdigest()[:8]) == (
        8,
        "d5dec9f7",
    )

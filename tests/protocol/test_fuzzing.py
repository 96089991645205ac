"""Whatever is sent or written is understood or refused, and never raises anything else.

FUZZ_EXAMPLES=100000 makes a long run.
"""

import json
import os
from contextlib import suppress
from typing import get_args

import msgspec
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.common.errors import RefusedError
from game.engine import notation
from game.engine.choosing import OPTIONS
from game.engine.rules import Rules
from game.protocol import decoding
from game.protocol.frames import ErrorFrame
from game.table.commands import ChangeCommand, Command
from game.table.entries import Row
from game.table.reducer import replay
from tests.support.poses import CROWDED
from tests.support.tables import PaperTable

fuzz = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "400")),
    suppress_health_check=list(HealthCheck),
)

WORDS = ["KS", "X1", "6H", "N", "NE", "smart", "human", "fast", "off", "chips", "", "\0", "\ud800"]
scalars = (
    st.integers(-1, 7)
    | st.sampled_from(WORDS)
    | st.integers()
    | st.floats()
    | st.booleans()
    | st.none()
)
values = (
    scalars
    | st.lists(scalars, max_size=2)
    | st.dictionaries(st.sampled_from(list(OPTIONS)), scalars, max_size=2)
)
FITTING = {
    "seat": st.integers(0, 5),
    "other": st.integers(0, 5),
    "version": st.integers(0, 6),
    "request": st.integers(0, 1),
}
FITTING |= {
    "kind": st.sampled_from(["human", "easy"]),
    "nonce": st.just("a"),
    "name": st.just("Sam"),
}


def of_kind(kind):
    names = [name for name in kind.__struct_encode_fields__ if name != "id"]
    optional = {name: FITTING.get(name, st.nothing()) | values for name in names}
    return st.fixed_dictionaries(
        {"type": st.just(kind.__struct_config__.tag), "id": st.uuids().map(str)}, optional=optional
    )


@st.composite
def damaged(draw, texts):
    text = draw(texts)
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(text)))
        patch = draw(
            st.text(max_size=3) | st.sampled_from([*'{}[]":,\\/;=', "10", "X1=", "9" * 5000])
        )
        text = text[:start] + patch + text[start + draw(st.integers(0, 6)) :]
    return text


@fuzz
@given(damaged(st.sampled_from(get_args(Command)).flatmap(of_kind).map(json.dumps)) | st.text())
def test_any_frame_is_a_command_or_gets_an_answer_that_can_be_sent(text):
    try:
        assert isinstance(decoding.decode(text), Command)
    except RefusedError as refusal:
        msgspec.json.encode(
            ErrorFrame(decoding.readable_id(text), refusal.code, refusal.message), enc_hook=str
        )


@fuzz
@given(
    st.booleans(),
    st.lists(
        st.tuples(st.integers(0, 1), st.sampled_from(get_args(ChangeCommand)).flatmap(of_kind)),
        max_size=12,
    ),
)
def test_any_commands_leave_a_log_that_replays_and_can_be_shown(is_dealt, sent):
    table = PaperTable("human", "human", "easy", rules=Rules(jokers=True), clock=30)
    if is_dealt:
        table.send(0, "start")
    for user, command in sent:
        with suppress(RefusedError):
            table.send(user, command)
        table.step_by_itself()
        assert table.frame(None)["hand"] == []
    assert (
        replay(msgspec.json.decode(msgspec.json.encode(table.rows), type=list[Row])) == table.state
    )


POSITIONS = [
    CROWDED,
    "hands: X1 / 2C; N: X2=6H; turn: 1; drew; fined: 0 1; collected: NE=0; ran_out: 1",
]


@fuzz
@given(damaged(st.sampled_from(POSITIONS)) | st.text())
def test_any_text_is_a_position_that_reads_back_the_same_or_is_refused(text):
    with suppress(notation.NotationError):
        position = notation.read(text)
        try:
            again = notation.read(notation.write(position))
        except notation.NotationError as error:
            raise AssertionError(text) from error
        assert again == position

"""Frames about what goes on around the game. They hold no cards."""

from datetime import datetime
from typing import Final

from msgspec import Struct

from game.live.extras import Asides, Extras
from game.live.scene import Scene

MOST_REQUESTS_SHOWN: Final = 6


class RequestFrame(Struct, frozen=True):
    id: int
    name: str
    seat: int
    admit_from: datetime


class OwnRequestFrame(Struct, frozen=True):
    seat: int
    declined: bool


class CompanyFrame(Struct, frozen=True, tag="company"):
    reply_to: None
    present: tuple[int, ...]
    overdue: tuple[int, ...]
    inspected: bool
    requests: tuple[RequestFrame, ...]
    own_request: OwnRequestFrame | None
    promised: tuple[int, ...]
    lost: tuple[int, ...]
    left_behind: tuple[int, ...]


class LineFrame(Struct, frozen=True):
    id: int
    author: int  # the same at every table, for muting
    seat: int | None
    name: str
    text: str
    nudged: int | None


class ChatFrame(Struct, frozen=True, tag="chat"):
    reply_to: None
    lines: tuple[LineFrame, ...]
    earlier: bool  # than this connection


class NoticeFrame(Struct, frozen=True, tag="notice"):
    reply_to: None
    text: str


def chat_frame(asides: Asides, extras: Extras) -> ChatFrame:
    """Those still seated go by their seat's name, which tells two of a name apart."""
    lines = []
    for line in asides.chat:
        seats = extras.seats_of(line.author)
        name = " & ".join(extras.names[seat] for seat in seats) or line.name or "Someone"
        seat = seats[0] if seats else None
        lines.append(LineFrame(line.id, line.author, seat, name, line.text, line.nudged))
    return ChatFrame(None, tuple(lines), earlier=False)


def company_frame(scene: Scene) -> CompanyFrame:
    requests = scene.requests
    to_answer = [
        RequestFrame(
            request.id,
            request.name or "Someone",
            scene.wanted(request),
            scene.may_admit_from(request),
        )
        for request in requests
        if not request.declined and request.user_id in scene.present and scene.may_answer(request)
    ]
    own = (
        OwnRequestFrame(scene.wanted(r), r.declined) for r in requests if r.user_id == scene.user_id
    )
    is_open, extras = scene.state.phase != "finished", scene.extras
    return CompanyFrame(
        reply_to=None,
        present=tuple(filter(scene.is_present, scene.state.people)),
        overdue=scene.overdue,
        inspected=scene.now < scene.asides.inspected_until,
        requests=tuple(to_answer[:MOST_REQUESTS_SHOWN]),
        own_request=next(own, None),
        promised=extras.promised_to(scene.user_id),
        lost=extras.lost_by(scene.user_id) if is_open else (),
        left_behind=extras.left_behind_by(scene.user_id) if is_open else (),
    )

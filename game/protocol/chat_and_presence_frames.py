"""Builds the frames about chat, presence and requests for seats. They hold no cards."""

from typing import Final

from msgspec.structs import replace

from game.common.call_links import host_of
from game.common.messages import Text, msg
from game.protocol.frames import (
    CallFrame,
    ChatFrame,
    CompanyFrame,
    LineFrame,
    OwnRequestFrame,
    RequestFrame,
)
from game.table.chat_and_requests import Activity, Request
from game.table.context import CommandContext
from game.table.decide import calls
from game.table.decide.seats import could_admit
from game.table.phrases import PHRASES
from game.table.seat_owners import SeatOwners

MOST_REQUESTS_SHOWN: Final = 6
SOMEONE: Final = msg("Someone")


def chat_frame(activity: Activity, owners: SeatOwners, among_strangers: bool) -> ChatFrame:
    """The latest chat. A speaker who is still seated goes by their seat's name."""
    lines = []
    for line in activity.chat:
        if among_strangers and line.nudged is None and line.text not in PHRASES:
            continue  # It was typed before the table was listed.
        seats = owners.seats_of(line.author)
        name = _together([owners.names[seat] for seat in seats]) if seats else line.name or SOMEONE
        seat = seats[0] if seats else None
        lines.append(LineFrame(line.id, line.author, seat, name, line.text, line.nudged))
    return ChatFrame(None, tuple(lines), earlier=False)


def _together(names: list[Text]) -> Text:
    first, *rest = names
    return msg("{first} & {second}", first=first, second=_together(rest)) if rest else first


def company_frame(context: CommandContext) -> CompanyFrame:
    requests, is_slow = context.requests, context.state.settings.days
    to_answer = [
        RequestFrame(
            request.id,
            request.name or SOMEONE,
            context.seat_asked_for(request),
            context.seats_that_move(request),
            context.may_admit_from(request),
        )
        for request in requests
        if (is_slow or request.user_id in context.present) and could_admit(context, request)
    ]
    own = (
        OwnRequestFrame(context.seat_asked_for(r), r.declined, r.lapsed, _has_voucher(context, r))
        for r in requests
        if r.user_id == context.user_id
    )
    is_open, owners = context.state.phase != "finished", context.owners
    devices = set(map(owners.on_the_device_of, context.state.people))
    call = calls.link_for(context)
    return CompanyFrame(
        reply_to=None,
        present=tuple(filter(context.is_present, context.state.people)),
        overdue=context.overdue,
        reachable=owners.reachable if context.seats else (),
        just_nudged=context.just_nudged,
        shared_devices=tuple(sorted(seats for seats in devices if len(seats) > 1)),
        inspected=context.now < context.activity.inspected_until,
        requests=tuple(to_answer[:MOST_REQUESTS_SHOWN]),
        own_request=next(own, None),
        promised=owners.promised_to(context.user_id),
        lost=owners.lost_by(context.user_id),
        left_behind=owners.left_behind_by(context.user_id) if is_open else (),
        call=CallFrame(call, host_of(call)) if call else None,
        may_set_call=calls.may_set(context),
    )


def _has_voucher(context: CommandContext, request: Request) -> bool:
    users = context.owners.user_ids
    others = set(users) - {users[context.seat_asked_for(request)]}
    return any(could_admit(replace(context, user_id=user), request) for user in others)

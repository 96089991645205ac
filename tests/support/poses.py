"""Shows the table page a position that play would take too long to reach."""

import re
from datetime import UTC, datetime

import msgspec
from playwright.async_api import expect

from game.engine import match as matches
from game.protocol.frames import PongFrame
from game.protocol.state_frames import state_frame
from game.table.seat_owners import SeatOwners
from game.table.state import SeatState, Step, TableState
from game.table.table_identity import TableIdentity
from tests.support.positions import at

NAMES = ("Rosa", "Grandpa Bartholomew Jr.", "ليلى", "Rusty", "Bandit", "Sam 🎉")
FACES = ("koala", "lion", "panda", "fox", "raccoon", "frog")
# Six players, 25 cards in hand and a pile of 13.
CROWDED = """
    hands: KH KD QC QD JH JC TS TD 9H 9C 8S 8D 7H 7C 6S 6D 5H 5C 4S 4D 3H 3C 2S 2D AH
        / QS / JD / TC / 9D / 8C
    NE: KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS; SW: KC; N: 7D 6C 5D; E: 4C; S: 3D 2C; stock: AD AC
""".replace("\n        /", " /")


async def pose(person, text, is_over=False, **rules):
    match = at(text, **rules)
    if is_over:
        match, _ = matches.stop(match)
    seats = len(match.position.hands)
    state = TableState(
        version=1,
        seats=(SeatState("human", taken=True), *[SeatState("smart")] * (seats - 1)),
        host=0,
        steps=(Step(1, None, match, ()),),
    )
    extras = SeatOwners((1, *[None] * (seats - 1)), NAMES[:seats], faces=FACES[:seats])
    frame = state_frame(TableIdentity(1, "", ""), state, extras, 1, with_history=True)

    def serve(socket):
        socket.on_message(
            lambda _: socket.send(
                msgspec.json.encode(PongFrame("ping", datetime.now(UTC))).decode()
            )
        )
        socket.send(msgspec.json.encode(frame, enc_hook=str).decode())

    await person.page.route_web_socket(re.compile("/ws/"), serve)
    code = await person.site.table(await person.site.guest(), ["human", "smart"])
    await person.page.goto(f"/t/{code}")
    await expect(person.hand).to_have_count(len(match.position.hand))

"""Tables without a server: the judge and the log, in memory."""

import json
import secrets
from datetime import UTC, datetime

import msgspec

from game.engine.rules import Rules
from game.protocol import decoding
from game.protocol.state_frames import state_frame
from game.table import autoplay
from game.table.command_keys import command_key
from game.table.context import CommandContext
from game.table.decide import decide
from game.table.entries import Dealt, Opened, Row, Settings
from game.table.reducer import advance
from game.table.seat_owners import SeatOwners
from game.table.state import TableState
from game.table.table_identity import TableIdentity


def stacked_deck(cards, rules):
    """A whole deck that deals the given cards first."""
    top = cards.replace("/", " ").split()
    return (*top, *(card for card in rules.deck if card not in top))


class PaperTable:
    """Every human seat is taken, by the user whose id is its number."""

    def __init__(self, *kinds, secret="fixed", **settings):
        self.identity = TableIdentity(1, "CDFHJK", secret)
        self.state = TableState()
        self.rows = []
        self.now = datetime.now(UTC)
        self.away = {}  # since when, by user
        taken = tuple(number for number, kind in enumerate(kinds) if kind == "human")
        self.append(Opened(kinds, taken, 0, Settings(**settings)))

    def append(self, entry, command=""):
        self.rows.append(Row(self.state.version + 1, entry, command, self.now))
        self.state = advance(self.state, self.rows[-1])

    def deal(self, hands, sides, stock="", **rules):
        self.append(
            Dealt(Rules(**rules), stacked_deck(f"{hands} {sides} {stock}", Rules(**rules)), 0, ())
        )
        return self

    def send(self, seat, command, /, **fields):
        """Send a type or an entry of `legal`. Raises RefusedError."""
        command = {"type": command} if isinstance(command, str) else command
        fields = {"id": secrets.token_hex(6), "version": self.state.version, **command, **fields}
        decoded = decoding.decode(json.dumps(fields))
        if entry := decide(self.context(seat), decoded):
            self.append(entry, command_key(seat, decoded.id))

    def context(self, user):
        numbers = range(len(self.state.seats))
        present = set(numbers) - set(self.away)
        owners = SeatOwners(tuple(numbers))
        moment = {"present": present, "now": self.now, "away_since": self.away}
        return CommandContext(self.state, owners, user, self.identity.secret, **moment)

    def step_by_itself(self):
        entry = autoplay.next_entry(self.state, self.identity.secret)
        if entry:
            self.append(entry)
        return entry

    def run_computers(self):
        while self.step_by_itself():
            pass

    def play_round(self):
        while self.state.phase == "playing":
            if not self.step_by_itself():
                self.send(self.state.turn, self.frame(self.state.turn)["legal"][0])
        return self

    def frame(self, seat, state=None):
        state = state or self.state
        numbers = range(len(state.seats))
        owners = SeatOwners(tuple(numbers), tuple(f"Player {number + 1}" for number in numbers))
        cause = self.rows[-1].entry
        frame = state_frame(self.identity, state, owners, seat, cause=cause, with_history=True)
        return json.loads(msgspec.json.encode(frame, enc_hook=str))

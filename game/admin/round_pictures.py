"""A round as a spectator would see them: the cards on the table, and the plays in words."""

from typing import Final

from game.engine.cards import full_name, is_joker, piece
from game.engine.events import (
    CardPlayed,
    CardsDrawn,
    Event,
    KingDrawn,
    PileMoved,
    RoundBegan,
    RoundEnded,
)
from game.models import Round, Table
from game.protocol.frames import Undone
from game.protocol.state_frames import public_events, state_frame
from game.store import checkpoints, load_table
from game.table.state import TableState

PLACES: Final = {
    "N": "North",
    "E": "East",
    "S": "South",
    "W": "West",
    "NE": "Northeast",
    "SE": "Southeast",
    "SW": "Southwest",
    "NW": "Northwest",
}


def picture(table: Table, round: Round) -> dict[str, object]:
    _, owners = load_table.owners(table.pk)
    plays: list[tuple[int | None, str]] = []
    state = TableState()
    for row, state in checkpoints.replay_round(table.pk, round.number):
        plays += map(_tell, public_events(state, row.entry))
    frame = state_frame(table.identity, state, owners, None)
    players = [
        {
            "seat": seat,
            "hand": frame.shown_hands[number] if frame.shown_hands else None,
            "points": round.points[number] if round.points else None,
            "won": number in round.winning_seats,
        }
        for number, seat in enumerate(frame.seats)
    ]
    return {
        "round": round,
        "frame": frame,
        "players": players,
        "piles": [(PLACES[name], cards) for name, cards in frame.piles.items() if cards],
        "plays": [("" if seat is None else owners.names[seat], said) for seat, said in plays],
    }


def _tell(event: Event | Undone) -> tuple[int | None, str]:
    match event:
        case RoundBegan(first):
            return first, "plays first."
        case CardPlayed(seat, card, to):
            joker = "a joker as " if is_joker(piece(card)) else ""
            return seat, f"played {joker}the {full_name(card)} on {PLACES[to]}."
        case PileMoved(seat, _, source, to):
            return seat, f"moved the pile on {PLACES[source]} to {PLACES[to]}."
        case CardsDrawn(seat, count, _, forced):
            cards = "a card" if count == 1 else f"{count} cards"
            return seat, f"had no play, and drew {cards}." if forced else f"drew {cards}."
        case KingDrawn(seat, card, to):
            return seat, f"drew the {full_name(card)}, which went to {PLACES[to]}."
        case RoundEnded(went_out):
            return went_out, "The round is over." if went_out is None else "went out."
        case Undone(seat):
            return seat, "took a play back."
        case _:
            return event.seat, "passed." if event.passed else "ended the turn."

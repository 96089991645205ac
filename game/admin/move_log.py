"""A round's log in words, from the events that a spectator was sent."""

from django.template.loader import render_to_string

from game.engine.cards import full_name, is_joker, piece
from game.engine.events import CardPlayed, CardsDrawn, Event, PileMoved, RoundBegan, RoundEnded
from game.models import Table
from game.protocol.frames import Undone
from game.protocol.state_frames import public_events, state_frame
from game.store import checkpoints, load_table
from game.table.state import TableState


def render(table: Table, round_number: int) -> str:
    """How a round stands, and every play that led there."""
    plays: list[tuple[int, int | None, str]] = []
    state = TableState()
    for row, state in checkpoints.replay_round(table.pk, round_number):
        plays += [(row.version, *_tell(event)) for event in public_events(state, row.entry)]
    _, owners = load_table.owners(table.pk)
    frame = state_frame(table.identity, state, owners, None)
    context = {
        "frame": frame,
        "plays": [
            (at, "" if seat is None else owners.names[seat], said) for at, seat, said in plays
        ],
        "hands": list(zip(owners.names, frame.shown_hands or (), strict=False)),
    }
    return render_to_string("admin/move_log.html", context)


def _tell(event: Event | Undone) -> tuple[int | None, str]:
    match event:
        case RoundBegan(first):
            return first, "plays first."
        case CardPlayed(seat, card, to):
            joker = "a joker as " if is_joker(piece(card)) else ""
            return seat, f"played {joker}the {full_name(card)} on {to}."
        case PileMoved(seat, _, source, to):
            return seat, f"moved the pile on {source} to {to}."
        case CardsDrawn(seat, count, _, forced):
            cards = "a card" if count == 1 else f"{count} cards"
            return seat, f"had no play, and drew {cards}." if forced else f"drew {cards}."
        case RoundEnded(went_out):
            return went_out, "The round is over." if went_out is None else "went out."
        case Undone(seat):
            return seat, "took a play back."
        case _:
            return event.seat, "passed." if event.passed else "ended the turn."

"""A table's log in words, told from the frames that a spectator was sent."""

from django.template.loader import render_to_string

from game.engine.cards import full_name, is_joker, piece
from game.engine.events import CardPlayed, CardsDrawn, Event, PileMoved, RoundBegan, RoundEnded
from game.live import reading
from game.live.extras import Identity
from game.live.folding import advance
from game.live.frames import Undone, state_frame
from game.live.state import TableState
from game.models import Table


def render(table: Table, round_number: int | None = None) -> str:
    """One round, or the latest: how it stands, and every play that led there."""
    identity = Identity(table.pk, table.code, table.secret)
    rows, extras = reading.since(table.pk, 0)
    state, frame = TableState(), None
    plays: list[tuple[int, str, str]] = []
    for row in rows:
        state = advance(state, row)
        if state.match is None:
            continue
        if round_number is not None and state.match.round > round_number:
            break
        frame = state_frame(identity, state, extras, None, cause=row.entry)
        for event in frame.events:
            if isinstance(event, RoundBegan):
                plays = []
            seat, words = _tell(event)
            plays.append((row.version, "" if seat is None else extras.names[seat], words))
    hands = zip(extras.names, frame.shown_hands, strict=True) if frame and frame.shown_hands else ()
    context = {"frame": frame, "plays": plays, "hands": list(hands)}
    return render_to_string("admin/story.html", context)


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

"""Decides what a command adds to the log, or why it is refused. Pure."""

from msgspec import Struct

from game.computer import hints
from game.engine import round as rounds
from game.engine import shuffle
from game.engine.actions import Action
from game.engine.match import Match
from game.engine.rules import MIN_PLAYERS
from game.engine.view import view
from game.live import commands
from game.live.commands import (
    ActionCommand,
    AssignCommand,
    ChangeCommand,
    GameCommand,
    LeaveCommand,
    NextCommand,
    PaceCommand,
    RematchCommand,
    SitCommand,
    StartCommand,
    UndoCommand,
)
from game.live.entries import (
    Acted,
    Assigned,
    Dealt,
    Entry,
    Left,
    Paced,
    Readied,
    Rematched,
    Sat,
    Undid,
)
from game.live.state import TableState
from game.refusals import RefusedError


class Sender(Struct, frozen=True):
    user_id: int | None
    seat: int | None


def judge(state: TableState, secret: str, sender: Sender, command: ChangeCommand) -> Entry | None:
    """The entry to append, or None if what is asked for is already so. Raises RefusedError."""
    if isinstance(command, SitCommand):
        return _sit(state, sender, command)
    seat = _seat_of(sender)
    if isinstance(command, GameCommand):
        _check_fresh(state, sender, command)
    match command:
        case StartCommand():
            return _start(state, secret, seat, command)
        case AssignCommand():
            return _assign(state, seat, command)
        case PaceCommand():
            return _pace(state, seat, command)
        case NextCommand():
            return _next(state, secret, seat)
        case RematchCommand():
            return _rematch(state, seat)
        case LeaveCommand():
            return _leave(state, seat)
        case UndoCommand():
            return _undo(state, seat)
        case _:
            return _act(state, seat, command)


def hint(state: TableState, sender: Sender) -> tuple[Action, str]:
    seat = _seat_of(sender)
    if not state.hints:
        raise RefusedError("forbidden", "Hints are off at this table.")
    return hints.hint(view(_match_on_turn(state, seat), seat))


def deal(state: TableState, secret: str, nonce: str = "") -> Dealt:
    """The next round's deal. The nonces given before the first deal serve the whole match."""
    if match := state.match:
        deck = shuffle.shuffled(secret, match.round + 1, state.nonces, match.rules.deck)
        return Dealt(match.rules, deck, match.next_starter, state.nonces)
    rules = state.settings.rules
    nonces = tuple(filter(None, [*(seat.nonce for seat in state.seats), nonce]))
    if rules.first == "host" and state.host is not None:
        first = state.players.index(state.host)
    else:
        first = shuffle.first_player(secret, nonces, len(state.players))
    return Dealt(rules, shuffle.shuffled(secret, 1, nonces, rules.deck), first, nonces)


def _seat_of(sender: Sender) -> int:
    if sender.seat is None:
        raise RefusedError("forbidden", "You are watching this table, not playing at it.")
    return sender.seat


def _check_fresh(state: TableState, sender: Sender, command: GameCommand) -> None:
    if command.after is not None:
        fresh = commands.key(sender.user_id, command.after) == state.game_command
    else:
        fresh = command.version in range(state.game_version, state.version + 1)
    if not fresh:
        raise RefusedError("stale", "The table has changed. Look again.")


def _match_on_turn(state: TableState, seat: int) -> Match:
    if state.match is None:
        raise RefusedError("illegal", "The cards have not been dealt yet.")
    if state.phase != "playing":
        raise RefusedError("illegal", "This round is over.")
    if state.turn != seat:
        raise RefusedError("not_your_turn", "It is not your turn.")
    return state.match


def _act(state: TableState, seat: int, command: ActionCommand) -> Acted:
    match = _match_on_turn(state, seat)
    if reason := rounds.why_not(match.rules, match.position, command.action):
        raise RefusedError("illegal", reason)
    return Acted(seat, command.action)


def _undo(state: TableState, seat: int) -> Undid:
    if state.undo == "off":
        raise RefusedError("forbidden", "At this table a card laid is a card played.")
    target = state.undo_target(seat)
    if target is None:
        raise RefusedError("illegal", "There is nothing you can undo now.")
    return Undid(seat, target)


def _sit(state: TableState, sender: Sender, command: SitCommand) -> Sat | None:
    if sender.user_id is None:
        raise RefusedError("forbidden", "Give your name before you take a seat.")
    if sender.seat is not None:
        return None
    if state.phase != "waiting":
        raise RefusedError("table_full", "This game has begun, but you can watch.")
    for number, seat in enumerate(state.seats):
        if seat.is_free:
            return Sat(number, command.nonce)
    raise RefusedError("table_full", "Every seat is taken, but you can watch.")


def _assign(state: TableState, seat: int, command: AssignCommand) -> Assigned:
    if seat != state.host:
        raise RefusedError("forbidden", "Only the host can change the seats.")
    if state.phase != "waiting":
        raise RefusedError("illegal", "Seats can only be changed before the deal.")
    if command.seat == seat or command.seat >= len(state.seats):
        raise RefusedError("illegal", "Choose one of the other seats at this table.")
    if command.kind != "human" and state.seats[command.seat].taken:
        raise RefusedError("illegal", "Someone has just taken that seat.")
    return Assigned(command.seat, command.kind)


def _pace(state: TableState, seat: int, command: PaceCommand) -> Paced | None:
    if seat != state.host:
        raise RefusedError("forbidden", "Only the host can change the computers' pace.")
    return None if command.pace == state.settings.pace else Paced(command.pace)


def _start(state: TableState, secret: str, seat: int, command: StartCommand) -> Dealt:
    if seat != state.host:
        raise RefusedError("forbidden", "Only the host can deal.")
    if state.phase not in ("waiting", "scored"):
        raise RefusedError("illegal", "The cards have already been dealt.")
    if len(state.players) < MIN_PLAYERS:
        raise RefusedError("illegal", "It takes two to play. Wait for a friend or add a computer.")
    return deal(state, secret, command.nonce)


def _next(state: TableState, secret: str, seat: int) -> Dealt | Readied | None:
    if state.phase != "scored":
        raise RefusedError("illegal", "There is no round waiting to be dealt.")
    if state.awaited == [seat]:
        return deal(state, secret)
    return Readied(seat) if seat in state.awaited else None


def _rematch(state: TableState, seat: int) -> Rematched | None:
    if state.rematched:
        return None
    if state.phase == "waiting":
        raise RefusedError("illegal", "The cards have not been dealt yet.")
    if state.phase != "finished" and len(state.people) > 1:
        raise RefusedError("illegal", "Finish this match before the next one.")
    return Rematched(seat)


def _leave(state: TableState, seat: int) -> Left:
    if state.phase == "finished":
        raise RefusedError("illegal", "This match is over, so there is no seat to give up.")
    return Left(seat)

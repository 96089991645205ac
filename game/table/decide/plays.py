"""Decides plays, undos and hints."""

from typing import Final

from game.common.errors import RefusedError, require
from game.common.messages import msg
from game.engine import round as rounds
from game.engine.match import Match
from game.engine.view import View, view
from game.table.command_keys import command_key
from game.table.commands import ActionCommand, GameCommand, HintCommand, UndoCommand
from game.table.context import CommandContext
from game.table.entries import Acted, Entry, Hinted, Undid
from game.table.state import TableState

TOO_LATE: Final = msg("Your time ran out first, so Smart took your turn.")


def decide(context: CommandContext, command: ActionCommand | UndoCommand | HintCommand) -> Entry:
    seat = context.own_seat()
    if isinstance(command, HintCommand):
        _match_for_a_hint(context.state, seat)
        return Hinted(seat)
    _check_fresh(context, command)
    if isinstance(command, UndoCommand):
        return _undo(context.state, seat)
    match = _match_on_turn(context.state, seat)
    if reason := rounds.why_not(match.rules, match.position, command.action):
        raise RefusedError("illegal", reason)
    return Acted(seat, command.action)


def view_for_a_hint(context: CommandContext) -> View:
    seat = context.own_seat()
    return view(_match_for_a_hint(context.state, seat), seat)


def _match_for_a_hint(state: TableState, seat: int) -> Match:
    require(state.hints_for(seat), msg("Hints are off at this table."))
    return _match_on_turn(state, seat)


def _check_fresh(context: CommandContext, command: GameCommand) -> None:
    state = context.state
    if command.after is not None:
        fresh = command_key(context.user_id, command.after) == state.game_command
    else:
        fresh = command.version in range(state.game_version, state.version + 1)
    if not fresh:
        late = any(state.seats[seat].missed_turns for seat in context.seats)
        raise RefusedError("stale", TOO_LATE if late else msg("The table has changed. Look again."))


def _match_on_turn(state: TableState, seat: int) -> Match:
    if state.match is None:
        raise RefusedError("illegal", msg("The cards have not been dealt yet."))
    require(state.phase == "playing", msg("This round is over."), "illegal")
    require(state.turn == seat, msg("It is not your turn."), "not_your_turn")
    require(not state.timed_out, TOO_LATE, "not_your_turn")
    refusal = msg("Smart is playing for you. Take your seat back first.")
    require(not state.computer_to_play, refusal, "not_your_turn")
    return state.match


def _undo(state: TableState, seat: int) -> Undid:
    require(state.undo_for(seat) != "off", msg("At this table a card laid is a card played."))
    target = state.undo_target(seat)
    if target is None:
        raise RefusedError("illegal", msg("There is nothing you can undo now."))
    return Undid(seat, target)

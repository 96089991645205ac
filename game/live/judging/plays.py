"""Plays, undos and hints."""

from typing import Final

from game.engine import round as rounds
from game.engine.match import Match
from game.engine.view import View, view
from game.live import commands
from game.live.commands import ActionCommand, GameCommand, UndoCommand
from game.live.entries import Acted, Undid
from game.live.scene import Scene
from game.live.state import TableState
from game.refusals import RefusedError

TOO_LATE: Final = "Your time ran out first, so Smart took your turn."


def judge(scene: Scene, command: ActionCommand | UndoCommand) -> Acted | Undid:
    seat = scene.own_seat()
    _check_fresh(scene, command)
    if isinstance(command, UndoCommand):
        return _undo(scene.state, seat)
    match = _match_on_turn(scene.state, seat)
    if reason := rounds.why_not(match.rules, match.position, command.action):
        raise RefusedError("illegal", reason)
    return Acted(seat, command.action)


def view_for_a_hint(scene: Scene) -> View:
    seat = scene.own_seat()
    if not scene.state.hints:
        raise RefusedError("forbidden", "Hints are off at this table.")
    return view(_match_on_turn(scene.state, seat), seat)


def _check_fresh(scene: Scene, command: GameCommand) -> None:
    state = scene.state
    if command.after is not None:
        fresh = commands.key(scene.user_id, command.after) == state.game_command
    else:
        fresh = command.version in range(state.game_version, state.version + 1)
    if not fresh:
        late = any(state.seats[seat].missed_turns for seat in scene.seats)
        raise RefusedError("stale", TOO_LATE if late else "The table has changed. Look again.")


def _match_on_turn(state: TableState, seat: int) -> Match:
    if state.match is None:
        raise RefusedError("illegal", "The cards have not been dealt yet.")
    if state.phase != "playing":
        raise RefusedError("illegal", "This round is over.")
    if state.turn != seat:
        raise RefusedError("not_your_turn", "It is not your turn.")
    if state.timed_out:
        raise RefusedError("not_your_turn", TOO_LATE)
    if state.computer_to_play:
        raise RefusedError("not_your_turn", "Smart is playing for you. Take your seat back first.")
    return state.match


def _undo(state: TableState, seat: int) -> Undid:
    if state.undo == "off":
        raise RefusedError("forbidden", "At this table a card laid is a card played.")
    target = state.undo_target(seat)
    if target is None:
        raise RefusedError("illegal", "There is nothing you can undo now.")
    return Undid(seat, target)

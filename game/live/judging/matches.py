"""Setting a match up, dealing its rounds, and ending it."""

from game.engine import shuffle
from game.engine.choosing import RulesError, read_rules
from game.engine.rules import MIN_PLAYERS
from game.live import commands
from game.live.commands import ConfigureCommand, MatchCommand
from game.live.entries import (
    Configured,
    Dealt,
    Entry,
    Paced,
    Readied,
    Rematched,
    Settings,
    Stopped,
)
from game.live.scene import Scene
from game.live.state import TableState
from game.refusals import RefusedError


def judge(scene: Scene, command: MatchCommand) -> Entry | None:
    match command:
        case commands.ConfigureCommand():
            return _configure(scene, command)
        case commands.PaceCommand(pace=pace):
            scene.check_host("change the computers' pace")
            return None if pace == scene.state.settings.pace else Paced(pace)
        case commands.StartCommand(nonce=nonce):
            return _start(scene, nonce)
        case commands.NextCommand():
            return _next(scene)
        case commands.StopCommand():
            return _stop(scene)
        case commands.RematchCommand():
            return _rematch(scene)


def deal(state: TableState, secret: str, nonce: str = "") -> Dealt:
    """The next round's deal. The nonces given before the first deal serve the whole match."""
    if match := state.match:
        deck = shuffle.shuffled(secret, match.round + 1, state.nonces, match.rules.deck)
        return Dealt(match.rules, deck, match.next_starter, state.nonces)
    rules = state.settings.rules
    if known := state.known_deal:
        return Dealt(rules, known.deck, known.first, ())
    seated = [seat.nonce for seat in state.seats]
    stirred = [each for each in state.stirred if each not in (*seated, nonce)]
    nonces = tuple(filter(None, [*seated, *stirred, nonce]))
    if rules.first == "host" and state.host is not None:
        first = state.players.index(state.host)
    else:
        first = shuffle.first_player(secret, nonces, len(state.players))
    return Dealt(rules, shuffle.shuffled(secret, 1, nonces, rules.deck), first, nonces)


def check_may_configure(scene: Scene) -> None:
    scene.check_host("change the rules")
    if scene.state.phase != "waiting":
        raise RefusedError("illegal", "The rules can only be changed before the deal.")


def _configure(scene: Scene, command: ConfigureCommand) -> Configured | None:
    check_may_configure(scene)
    try:
        rules = read_rules(command.rules, len(scene.state.players))
    except RulesError as error:
        raise RefusedError("malformed", f"rules.{error}") from error
    settings = Settings(rules, command.pace, command.undo, command.hints, command.clock)
    if settings == scene.state.settings:
        return None
    # A table that had as many seats as its rules allowed goes on having that many.
    seats = len(scene.state.seats)
    was_open_to_all = seats >= scene.state.settings.rules.most_players
    return Configured(settings, max(0, rules.most_players - seats) if was_open_to_all else 0)


def _start(scene: Scene, nonce: str) -> Dealt:
    scene.check_host("deal")
    if scene.state.phase not in ("waiting", "scored"):
        raise RefusedError("illegal", "The cards have already been dealt.")
    if len(scene.state.players) < MIN_PLAYERS:
        raise RefusedError("illegal", "It takes two to play. Wait for a friend or add a computer.")
    return deal(scene.state, scene.secret, nonce)


def _next(scene: Scene) -> Dealt | Readied | None:
    scene.own_seat()
    if scene.state.phase != "scored":
        raise RefusedError("illegal", "There is no round waiting to be dealt.")
    own = [seat for seat in scene.state.awaited if seat in scene.seats]
    if not own:
        return None
    if own == scene.state.awaited:
        return deal(scene.state, scene.secret)
    return Readied(own[0], tuple(own[1:]))


def _stop(scene: Scene) -> Stopped:
    scene.check_host("stop the match")
    scene.check_unfinished()
    _check_dealt(scene.state)
    return Stopped(counts=False)


def _rematch(scene: Scene) -> Rematched | None:
    state, seat = scene.state, scene.own_seat()
    if state.rematched:
        return None
    if state.ended_early == "closed":
        raise RefusedError("forbidden", "An admin has closed this table.")
    if state.phase != "finished":
        _check_dealt(state)
        if len(state.people) > 1:
            raise RefusedError("illegal", "Finish this match before the next one.")
    return Rematched(seat)


def _check_dealt(state: TableState) -> None:
    if state.match is None:
        raise RefusedError("illegal", "The cards have not been dealt yet.")

"""Decides the commands that set a match up, deal its rounds and end it."""

from game.common.errors import RefusedError, require
from game.common.messages import msg
from game.engine import shuffle
from game.engine.rules import MIN_PLAYERS
from game.table import commands
from game.table.commands import ConfigureCommand, MatchCommand
from game.table.context import LOBBY_IS_CLOSED, NEEDS_AN_ACCOUNT, CommandContext
from game.table.entries import Configured, Dealt, Entry, Listed, Paced, Readied, Rematched, Stopped
from game.table.outcomes import is_rated
from game.table.state import TableState


def decide(context: CommandContext, command: MatchCommand) -> Entry | None:
    match command:
        case commands.ConfigureCommand():
            return _configure(context, command)
        case commands.PaceCommand(pace=pace):
            context.check_host(msg("Only the host can change the computers' pace."))
            return None if pace == context.state.settings.pace else Paced(pace)
        case commands.ListCommand(listed=listed):
            return _list(context, listed)
        case commands.StartCommand(nonce=nonce):
            return _start(context, nonce)
        case commands.NextCommand():
            return _next(context)
        case commands.StopCommand():
            return _stop(context)
        case commands.RematchCommand():
            return _rematch(context)


def deal(state: TableState, secret: str, nonce: str = "", has_shared_device: bool = False) -> Dealt:
    """The next round's deal. The nonces given before the first deal serve the whole match."""
    fewer = _fewer_cards(state)
    if match := state.match:
        deck = shuffle.shuffled(secret, match.round + 1, state.nonces, match.rules.deck)
        return Dealt(match.rules, deck, match.next_starter, state.nonces, fewer_cards=fewer)
    rules = state.settings.rules
    if (known := state.settings.known_deal) and known.players == len(state.players):
        return Dealt(
            rules, known.deck, known.first, (), fewer_cards=known.fewer_cards, actions=known.actions
        )
    seated = [seat.nonce for seat in state.seats]
    stirred = [each for each in state.stirred if each not in (*seated, nonce)]
    nonces = tuple(filter(None, [*seated, *stirred, nonce]))
    if rules.first == "host" and state.host is not None:
        first = state.players.index(state.host)
    else:
        first = shuffle.first_player(secret, nonces, len(state.players))
    deck = shuffle.shuffled(secret, 1, nonces, rules.deck)
    return Dealt(rules, deck, first, nonces, is_rated(state, has_shared_device), fewer)


def _fewer_cards(state: TableState) -> tuple[int, ...]:
    given = (state.seats[seat].help for seat in state.players)
    fewer = tuple(each.fewer_cards if each else 0 for each in given)
    return fewer if any(fewer) else ()


def check_may_configure(context: CommandContext) -> None:
    context.check_host(msg("Only the host can change the rules."))
    if context.state.phase != "waiting":
        raise RefusedError("illegal", msg("The rules can only be changed before the deal."))
    context.check_open()


def _configure(context: CommandContext, command: ConfigureCommand) -> Configured | None:
    check_may_configure(context)
    settings = command.settings(len(context.state.players))
    if settings == context.state.settings:
        return None
    others = (seat for seat in context.state.people if seat not in context.seats)
    if (
        context.state.settings.days
        and not settings.days
        and not all(map(context.is_present, others))
    ):
        message = msg("The others joined a game over days. To play now, they must all be here.")
        raise RefusedError("illegal", message)
    # A table that had as many seats as its rules allowed goes on having that many.
    seats = len(context.state.seats)
    was_open_to_all = seats >= context.state.settings.rules.most_players
    new_seats = max(0, settings.rules.most_players - seats) if was_open_to_all else 0
    return Configured(settings, new_seats)


def _list(context: CommandContext, listed: bool) -> Listed | None:
    context.check_host(msg("Only the host can list the table."))
    if listed == context.state.listed:
        return None
    if listed:
        state, owners = context.state, context.owners
        require(state.match is None, msg("A table can only be listed before the deal."), "illegal")
        context.check_unfinished()
        require(
            state.policy.can_be_listed and not (owners.is_rematch or owners.sharers),
            msg("A club’s table, a rematch, or one with a shared device can’t be listed."),
        )
        require(not state.has_helped_seat, msg("A table with a helped player can’t be listed."))
        require(owners.lobby_is_open, LOBBY_IS_CLOSED)
    return Listed(listed)


def _start(context: CommandContext, nonce: str) -> Dealt:
    context.check_host(msg("Only the host can deal."))
    if context.state.phase not in ("waiting", "scored"):
        raise RefusedError("illegal", msg("The cards have already been dealt."))
    refusal = msg("It takes two to play. Wait for a friend or add a computer.")
    require(len(context.state.players) >= MIN_PLAYERS, refusal, "illegal")
    # A block or a removal frees the seat itself, but may cross with someone sitting down.
    for seat in context.barred_seats:
        message = msg("{name} can’t play at this table.", name=context.owners.names[seat])
        raise RefusedError("illegal", message)
    return deal(context.state, context.secret, nonce, bool(context.owners.sharers))


def _next(context: CommandContext) -> Dealt | Readied | None:
    context.own_seat()
    if context.state.phase != "scored":
        raise RefusedError("illegal", msg("There is no round waiting to be dealt."))
    own = [seat for seat in context.state.awaited if seat in context.seats]
    if not own:
        return None
    if own == context.state.awaited:
        return deal(context.state, context.secret)
    return Readied(own[0], tuple(own[1:]))


def _stop(context: CommandContext) -> Stopped:
    # Someone who has won already need not play on against Smart, at any kind of table.
    if not (context.seats and context.state.is_walkover):
        context.check_host(msg("Only the host can stop the match."))
        require(context.state.policy.can_stop, msg("This kind of game can’t be stopped."))
    context.check_unfinished()
    context.check_dealt()
    return Stopped(counts=False)


def _rematch(context: CommandContext) -> Rematched | None:
    state, seat = context.state, context.own_seat()
    if state.rematched:
        return None
    require(state.policy.can_rematch, msg("This kind of game has no rematch."))
    require(state.ended_early != "closed", msg("An admin has closed this table."))
    require(
        not (context.owners.registered_only and seat in context.owners.guests), NEEDS_AN_ACCOUNT
    )
    context.check_may_sit()
    if state.phase != "finished":
        context.check_dealt()
        require(len(state.people) <= 1, msg("Finish this match before the next one."), "illegal")
    return Rematched(seat)

"""Builds the state frame for each viewer. This is the allow-list of what anyone sees of a table."""

from msgspec import UNSET
from msgspec.structs import replace

from game.engine import shuffle
from game.engine.choosing import HOUSE_RULES, differences, rules_name
from game.engine.events import Event
from game.engine.view import View, as_seen, before_the_deal, open_hands, own_part, view
from game.protocol.frames import (
    Fairness,
    OutcomeFrame,
    OwnOutcomeFrame,
    ScoringFrame,
    SeatFrame,
    StateFrame,
    Undone,
)
from game.table import outcomes
from game.table.entries import Entry, Undid
from game.table.seat_owners import SeatOwners
from game.table.state import TableState
from game.table.table_identity import TableIdentity


def state_frame(
    table: TableIdentity,
    state: TableState,
    owners: SeatOwners,
    user_id: int | None,
    *,
    cause: Entry | None = None,
    reply_to: str | None = None,
    with_history: bool = False,
    all_hands: bool = False,
) -> StateFrame:
    public = public_frame(table, state, owners, cause, with_history)
    return for_viewer(public, state, owners, user_id, reply_to, all_hands)


def for_viewer(
    public: StateFrame,
    state: TableState,
    owners: SeatOwners,
    user_id: int | None,
    reply_to: str | None,
    all_hands: bool,
) -> StateFrame:
    """Adds what is one viewer's own. `all_hands` is for an admin or a replay, never a player."""
    seat, match = owners.seat_of(user_id, state), state.match
    outcome = _own_outcome(owners, user_id) if public.phase == "finished" else None
    if seat is None:
        hands = open_hands(match) if match and all_hands else None
        return replace(public, reply_to=reply_to, open_hands=hands, your_outcome=outcome)
    hand, legal, cannot_end = own_part(match, seat) if match else ((), (), None)
    may_play = public.phase == "playing" and not state.computer_to_play
    is_news = public.events and not isinstance(public.events[0], Undone)
    return replace(
        public,
        reply_to=reply_to,
        you=seat,
        yours=owners.seats_of(user_id),
        your_outcome=outcome,
        hand=hand,
        legal=legal if may_play else (),
        cannot_end=cannot_end if may_play else None,
        can_undo=state.undo_target(seat) is not None,
        undo=state.undo_for(seat),
        hints=state.hints_for(seat),
        events=_last_events(state, seat) if is_news else public.events,
    )


def public_frame(
    table: TableIdentity,
    state: TableState,
    owners: SeatOwners,
    cause: Entry | None,
    with_history: bool,
) -> StateFrame:
    """The table as a spectator may know it. `cause` is the entry that has just been applied."""
    rules = state.settings.rules
    seen = view(state.match, None) if state.match else before_the_deal(rules, len(state.seats))
    results = state.match.results if state.match else ()
    scoring, name = seen.scoring, rules_name(seen.rules)
    # `owners` can be ahead of `state`, while a process catches up with the log.
    stored = owners.verdict if state.phase == "finished" else None
    verdict = stored or outcomes.verdict(state)
    return StateFrame(
        version=state.version,
        reply_to=None,
        phase=state.phase,
        round=seen.round,
        you=None,
        yours=(),
        turn=state.turn,
        host=state.host,
        kind=state.kind,
        may=(),  # It depends on more than this file knows: see `table/decide/may.py`.
        rated=outcomes.is_rated(state, bool(owners.sharers)),
        if_ended_now=outcomes.if_ended_now(state),
        run_by=state.policy.run_by,
        strangers=state.policy.among_strangers,
        listed=state.listed,
        seats=_seats(state, owners, seen, verdict.winners),
        most_players=rules.most_players,
        hand=(),
        open_hands=None,
        stock=seen.stock,
        piles=seen.piles,
        pot=seen.pot,
        collected=dict(seen.collected),
        legal=(),
        cannot_end=None,
        last_card_wins=seen.last_card_wins,
        can_undo=False,
        result=results[-1] if seen.shown_hands else None,
        results=results,
        shown_hands=seen.shown_hands,
        workings=seen.workings,
        leaders=scoring.leaders(results, seen.totals) if results else (),
        winners=state.winners,
        outcomes=_outcomes(verdict),
        your_outcome=None,
        ended_early=state.ended_early,
        games=owners.games,
        past_winners=owners.past_winners,
        assisted=owners.assisted,
        next_table=owners.next_table if state.rematched else None,
        rules=seen.rules,
        rules_name=name,
        is_preset=name is not HOUSE_RULES,
        house_rules=differences(seen.rules),
        scoring=ScoringFrame(
            scoring.title, scoring.unit, scoring.goal(seen.rules), scoring.has_one_round
        ),
        pace=state.settings.pace,
        undo=state.undo,
        hints=state.hints,
        clock=state.settings.clock,
        days=state.settings.days,
        deadline=state.deadline,
        timed_out=state.timed_out and state.turn is not None,
        waiting_for=tuple(state.waiting_for),
        fairness=Fairness(
            shuffle.commitment(table.secret),
            state.nonces,
            table.secret if state.phase == "finished" else None,
        ),
        events=public_events(state, cause),
        history=public_history(state) if with_history or isinstance(cause, Undid) else UNSET,
    )


def _outcomes(verdict: outcomes.Verdict) -> tuple[OutcomeFrame, ...]:
    by_seat = sorted(verdict.outcomes, key=lambda each: each.seat)
    return tuple(OutcomeFrame(each.seat, each.ending, each.place, each.won) for each in by_seat)


def _own_outcome(owners: SeatOwners, user_id: int | None) -> OwnOutcomeFrame | None:
    """By who they are, since a seat can have had several people. None on a shared device."""
    if owners.verdict is None or user_id is None or owners.outcome_user_ids.count(user_id) != 1:
        return None
    own = owners.verdict.outcomes[owners.outcome_user_ids.index(user_id)]
    return OwnOutcomeFrame(own.ending, own.counts)


def _seats(
    state: TableState, owners: SeatOwners, seen: View, winners: tuple[int, ...]
) -> tuple[SeatFrame, ...]:
    wins = dict(enumerate(owners.wins))
    players = dict(enumerate(owners.player_ids)) if state.policy.among_strangers else {}
    faces = dict(enumerate(owners.faces))
    return tuple(
        SeatFrame(
            name=None if seat.is_free else owners.names[number],
            face=faces.get(number) or None,
            kind=seat.kind,
            cards=seen.hand_sizes[number],
            score=seen.totals[number],
            standing=seen.standings[number],
            out=number in seen.dropped_out,
            ready=seat.ready,
            stand_in=seat.has_stand_in,
            stand_in_by=seat.stand_in_by,
            stand_in_turns=seat.stand_in_turns,
            promised=seat.promised,
            missed_turns=seat.missed_turns,
            missed_last_game=number in owners.missed_last_game,
            guest=number in owners.guests,
            bot=number in owners.bots,
            player=players.get(number),
            can_be_asked_for=state.can_be_asked_for(number),
            had_turn=seat.had_turn,
            excused=seat.excused,
            left=seat.forfeited,
            won=number in winners,
            wins=wins.get(number, 0),
            help=seat.help,
        )
        for number, seat in enumerate(state.seats)
    )


def public_events(state: TableState, cause: Entry | None) -> tuple[Event | Undone, ...]:
    if isinstance(cause, Undid):
        return (Undone(cause.seat),)
    if cause is not None and state.game_version == state.version:
        return _last_events(state, None)
    return ()


def _last_events(state: TableState, seat: int | None) -> tuple[Event, ...]:
    return tuple(as_seen(event, seat) for event in state.steps[-1].events)


def public_history(state: TableState) -> tuple[Event, ...]:
    return tuple(as_seen(event, None) for step in state.steps for event in step.events)

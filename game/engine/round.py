"""One round: what is legal, and what each action does."""

from msgspec.structs import replace

from game.common.messages import Message, msg
from game.engine import piles
from game.engine.actions import Action, End, IllegalActionError, Move, Play
from game.engine.drawing import Outcome, draw, draw_until_play
from game.engine.duties import why_turn_cannot_end
from game.engine.events import CardPlayed, KingDrawn, PileMoved, RoundEnded, TurnEnded
from game.engine.position import Position, next_of
from game.engine.rules import Rules
from game.engine.scoring import SYSTEMS


def legal(rules: Rules, position: Position) -> tuple[Action, ...]:
    """Every action open to the player whose turn it is."""
    if position.over:
        return ()
    ending = [] if why_turn_cannot_end(rules, position) else [End()]
    return (*piles.openings(rules, position.piles, position.hand), *ending)


def why_not(rules: Rules, position: Position, action: Action) -> Message | None:
    """Why an action is not legal, in words for a player, or None if it is."""
    if position.over:
        return msg("This round is over.")
    if isinstance(action, End):
        return why_turn_cannot_end(rules, position)
    return piles.why_not(rules, position.piles, position.hand, action)


def act(rules: Rules, position: Position, action: Action) -> Outcome:
    """Make an action for the player whose turn it is, or raise IllegalActionError."""
    if reason := why_not(rules, position, action):
        raise IllegalActionError(reason)
    if isinstance(action, End):
        return _end_turn(rules, position)
    position, laid = _lay(position, action)
    position, next_events = _after_laying(
        rules, SYSTEMS[rules.scoring].on_laid(position, action.to)
    )
    return position, (*laid, *next_events)


def last_card_wins(rules: Rules, position: Position) -> bool:
    """Whether a player who emptied their hand now would go out."""
    return SYSTEMS[rules.scoring].has_going_out and not (rules.play_on and position.stock)


def begin_turn(rules: Rules, position: Position) -> Outcome:
    position, usual = draw(rules, position, rules.draw_count if rules.draw == "start" else 0)
    position, forced = draw_until_play(rules, position)
    return position, (*usual, *forced)


def _lay(position: Position, action: Play | Move) -> Outcome:
    table, hand = piles.after(position.piles, position.hand, action)
    if isinstance(action, Play):
        played = CardPlayed(position.turn, action.laid, action.to)
        return replace(position.with_hand(hand), piles=table, played=True), (played,)
    moved = PileMoved(position.turn, position.piles[action.source], action.source, action.to)
    return replace(position, piles=table, moved=True), (moved,)


def _after_laying(rules: Rules, position: Position) -> Outcome:
    if SYSTEMS[rules.scoring].is_complete(position):
        return replace(position, over=True), (RoundEnded(went_out=None),)
    if position.hand:
        return position, ()
    if last_card_wins(rules, position):
        return replace(position, over=True), (RoundEnded(position.turn),)
    if not position.stock:
        return _end_turn(rules, position)
    position, drawn = draw(rules, position, 1)
    if not isinstance(king := drawn[0], KingDrawn):
        return position, drawn
    # The hand is still empty, and the stock may now be too.
    position, later = _after_laying(rules, SYSTEMS[rules.scoring].on_laid(position, king.to))
    return position, (king, *later)


def _end_turn(rules: Rules, position: Position) -> Outcome:
    position, drawn = draw(rules, position, rules.draw_count if rules.draw == "end" else 0)
    events = (*drawn, TurnEnded(position.turn, passed=not position.acted))
    position = replace(
        SYSTEMS[rules.scoring].on_turn_end(position),
        passes=0 if position.acted else position.passes + 1,
        drew=False,
        played=False,
        moved=False,
        forced=False,
    )
    if _is_blocked(rules, position):
        return replace(position, over=True, blocked=True), (*events, RoundEnded(went_out=None))
    position = replace(position, turn=next_of(position.holders, after=position.turn))
    position, begun = begin_turn(rules, position)
    return position, (*events, *begun)


def _is_blocked(rules: Rules, position: Position) -> bool:
    if rules.block == "passes":
        return position.passes >= len(position.holders)
    if position.stock:
        return False
    return not any(piles.openings(rules, position.piles, hand) for hand in position.hands if hand)

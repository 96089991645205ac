"""A hint is what a computer would do in the player's place, with a true reason for it.

A computer has only numbers, so the reason is the first that applies of those that usually matter.
"""

from collections.abc import Iterable

from game.common.messages import Message, msg
from game.computer import advice, deductions, going_out, levels, turns
from game.computer.descriptions import describe_action, name_card
from game.computer.levels import LEVELS, Level
from game.engine import piles
from game.engine.actions import Action, End, Move, Play
from game.engine.cards import Card, Cards, followers, is_ace, is_joker
from game.engine.view import View


def level_for(opponents: Iterable[Level | None]) -> Level:
    """Who gives the hints: the level above the best opponent. A person, given as None, is Clever.

    Expert would beat Easy too, but by holding cards for longer than a beginner should be told to.
    """
    return levels.neighbor(max((each or "clever" for each in opponents), key=LEVELS.index), 1)


def hint(level: Level, view: View) -> tuple[Action, Message]:
    action = levels.choose(level, view)
    if isinstance(action, End):
        return action, msg("{reason} End your turn.", reason=_why_stop(view))
    return action, _why(level, view, action).with_values(
        do=describe_action(view.rules, view.piles, action)
    )


def _why(level: Level, view: View, action: Play | Move) -> Message:
    """A sentence in which `{do}` stands for the instruction."""
    table, hand = piles.after(view.piles, view.hand, action)
    if view.last_card_wins and (not hand or going_out.first_step(view.rules, table, hand)):
        return msg("You can go out this turn. {do}.")
    if view.scoring.rewards_corners and advice.collects_a_corner(view.piles, action):
        return msg("{do} to collect the corner.")
    if isinstance(action, Move):
        return msg("{do} to free a side.")
    return _what_follows(level, view, action) or _why_play(view, action)


def _what_follows(level: Level, view: View, play: Play) -> Message | None:
    """Names a card that goes on this one, but only if the next hint will say to play it."""
    after = turns.view_after(view, play)
    then = levels.choose(level, after) if after.hand else End()
    if isinstance(then, End) or then.to != play.to:
        return None
    if isinstance(then, Move):
        card = name_card(view.rules, after.piles[then.source][0], "subject")
        return msg("{do}, so that {card} can move onto it.", card=card)
    if then.stands_for:
        return msg("{do}, so that your joker can follow.")
    card = name_card(view.rules, then.card, "own subject")
    return msg("{do}, so that {card} can follow.", card=card)


def _why_play(view: View, play: Play) -> Message:
    if piles.is_empty_side(view.piles, play.to):
        if _has_nowhere_else(view, play):
            return msg("{do}: it has nothing else to rest on.")
        if view.stock or sum(view.hand_sizes) > len(view.hand):
            return msg("{do}, before someone else takes it.")
    if view.cannot_end:
        return msg("{do}: you must play before you can stop.")
    if view.scoring.fines_idle_turns and view.stock and not view.played:
        return msg("{do}: a turn with no card played costs a chip.")
    if not deductions.unseen_card_could_follow(view, play.laid):
        return msg("{do}: nobody else can build on it from their hand.")
    wanted = piles.wanted(view.rules, view.piles, play.to)
    if view.piles[play.to] and deductions.unseen(view, wanted):
        return msg("{do}, before someone else takes that place.")
    cost = view.scoring.card_cost(play.card)
    if cost > 1 and view.scoring.unit == "chip":
        return msg("{do}: left in your hand it would cost {cost} chips.", cost=cost)
    # In a game of one round, the table shows no points.
    if cost > 1 and view.scoring.unit == "point" and not view.scoring.has_one_round:
        return msg("{do}: left in your hand it would cost {cost} points.", cost=cost)
    # Where play goes on, an empty hand draws a card, and so is no smaller.
    if len(view.hand) > 1:
        return msg("{do}, to make your hand smaller.")
    return msg("{do}: it is your last card.")


def _has_nowhere_else(view: View, play: Play) -> bool:
    """No pile takes the card, nor would a side once moved, nor a card put down from the hand."""
    places = (action.to for action in piles.plays(view.rules, view.piles, (play.card,)))
    if play.stands_for or not all(piles.is_empty_side(view.piles, to) for to in places):
        return False
    rests = [*view.hand, *(view.piles[side][-1] for side in piles.SIDES if view.piles[side])]
    return not any(
        is_joker(card) or play.card in piles.could_follow(view.rules, card) for card in rests
    )


def _why_stop(view: View) -> Message:
    plays = [action for action in view.legal if isinstance(action, Play)]
    if loss := _certain_loss(view):
        has_a_choice = len(view.legal) > 1
        return loss if has_a_choice else msg("You have nothing to play. {warning}", warning=loss)
    if not plays and len(view.legal) > 1:
        return msg("No card of yours fits, and moving a pile would open a side.")
    if not plays:
        return msg("You have nothing to play.")
    if deductions.passing_ends_the_round(view):
        return msg("One more pass ends the round, with the hands as they are.")
    ordinary = [play for play in plays if not is_joker(play.card)]
    if not ordinary:
        return msg("Keep the joker for a gap that only it can fill.")
    for ace in (each.card for each in ordinary if view.scoring.rewards_corners):
        if is_ace(ace) and _can_collect_later(view, ace):
            return msg(
                "Keep {card}: it can collect a corner later.", card=name_card(view.rules, ace)
            )
    return _why_keep(view, max(ordinary, key=lambda each: len(_unseen_followers(view, each))))


def _certain_loss(view: View) -> Message | None:
    """A warning, if stopping here ends the round in a loss or lets the others end it so."""
    is_behind = deductions.loses_if_all_pass(view)
    if deductions.passing_ends_the_round(view):
        return msg("This pass ends the round, and you lose it.") if is_behind else None
    if deductions.opponent_can_go_out(view):
        return msg("Your opponent can go out next, and win the round.")
    return msg("If nobody plays after this pass, you lose the round.") if is_behind else None


def _why_keep(view: View, play: Play) -> Message:
    card, unseen = name_card(view.rules, play.card), _unseen_followers(view, play)
    if not unseen:
        return msg("Keep {card} for a later turn.", card=card)
    by_suit = view.rules.suits_matter
    if len(unseen) > 1 and not by_suit:
        both = name_card(view.rules, unseen[0], "pair subject")
        return msg("Keep {card}: {followers} are still unseen.", card=card, followers=both)
    one = name_card(view.rules, unseen[0], "subject" if by_suit else "indefinite subject")
    return msg("Keep {card}: {follower} is still unseen.", card=card, follower=one)


def _can_collect_later(view: View, ace: Card) -> bool:
    """Whether some corner that has been started would end in this ace."""
    for corner in piles.CORNERS:
        wanted = piles.wanted(view.rules, view.piles, corner) if view.piles[corner] else ()
        while wanted and ace not in wanted:
            wanted = followers(wanted[0], view.rules.corners == "suit")
        if wanted:
            return True
    return False


def _unseen_followers(view: View, play: Play) -> Cards:
    table, _ = piles.after(view.piles, view.hand, play)
    return deductions.unseen(view, piles.wanted(view.rules, table, play.to))

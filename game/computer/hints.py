"""A hint is what Expert would do in the player's place, with a true reason for it.

Expert has only numbers, so the reason is the first that applies of those that usually matter.
"""

from itertools import chain

from msgspec.structs import replace

from game.computer import advice, going_out
from game.computer.expert import player as expert
from game.computer.wording import deed, namer
from game.engine import duties, piles
from game.engine.actions import Action, End, Move, Play
from game.engine.cards import JOKERS, Card, Cards, followers, is_ace, is_joker, piece
from game.engine.view import View


def hint(view: View) -> tuple[Action, str]:
    action = expert.choose(view)
    if isinstance(action, End):
        return action, f"{_why_stop(view)}. End your turn."
    told = deed(view.rules, view.piles, action)
    table, hand = piles.after(view.piles, view.hand, action)
    if view.last_card_wins and (not hand or going_out.first_step(view.rules, table, hand)):
        return action, f"You can go out this turn. {told}."
    if view.scoring.rewards_corners and advice.collects_a_corner(view.piles, action):
        return action, f"{told} to collect the corner."
    if isinstance(action, Move):
        return action, f"{told} to free a side."
    return action, f"{told}{_what_follows(view, action) or _why_play(view, action)}."


def _what_follows(view: View, play: Play) -> str:
    """Only what the next hint will say."""
    table, hand = piles.after(view.piles, view.hand, play)
    ending = [] if duties.must_play(view.rules, table, hand) else [End()]
    legal = (*piles.openings(view.rules, table, hand), *ending)
    after = replace(view, piles=table, hand=hand, legal=legal, played=True, acted=True)
    then, name = expert.choose(after) if hand else End(), namer(view.rules)
    if isinstance(then, End) or then.to != play.to:
        return ""
    if isinstance(then, Move):
        return f", so that the {name(table[then.source][0])} can move onto it"
    return f", so that your {'joker' if then.stands_for else name(then.card)} can follow"


def _why_play(view: View, play: Play) -> str:
    if piles.is_empty_side(view.piles, play.to):
        if _has_nowhere_else(view, play):
            return ": it has nothing else to rest on"
        if view.stock or sum(view.hand_sizes) > len(view.hand):
            return ", before someone else takes it"
    if view.cannot_end:
        return ": you must play before you can stop"
    if view.scoring.fines_idle_turns and view.stock and not view.played:
        return ": a turn with no card played costs a chip"
    if not _unseen_followers(view, play) and not _unseen_jokers(view):
        return ": nobody else can build on it from their hand"
    if view.piles[play.to] and _unseen(view, piles.wanted(view.rules, view.piles, play.to)):
        return ", before someone else takes that place"
    cost = view.scoring.card_cost(play.card)
    if cost > 1 and not view.scoring.rewards_corners:
        return f": left in your hand it would cost {cost} {view.scoring.unit}s"
    # Where play goes on, an empty hand draws a card, and so is no smaller.
    return ", to make your hand smaller" if len(view.hand) > 1 else ": it is your last card"


def _has_nowhere_else(view: View, play: Play) -> bool:
    """No pile takes the card now, and no card in the hand could be put down for it to go on."""
    places = (action.to for action in piles.plays(view.rules, view.piles, (play.card,)))
    if play.stands_for or not all(piles.is_empty_side(view.piles, to) for to in places):
        return False
    in_suit = view.rules.corners == "suit"
    return not any(
        is_joker(card) or play.card in (*followers(card), *followers(card, in_suit))
        for card in view.hand
    )


def _why_stop(view: View) -> str:
    plays = [action for action in view.legal if isinstance(action, Play)]
    if not plays and len(view.legal) > 1:
        return "No card of yours fits, and moving a pile would open a side"
    if not plays:
        return "You have nothing to play"
    if _passing_ends_the_round(view):
        return "One more pass ends the round, with the hands as they are"
    ordinary = [play for play in plays if not is_joker(play.card)]
    if not ordinary:
        return "Keep the joker for a gap that only it can fill"
    play = max(ordinary, key=lambda each: len(_unseen_followers(view, each)))
    name, unseen = namer(view.rules), _unseen_followers(view, play)
    for card in (each.card for each in ordinary if view.scoring.rewards_corners):
        if is_ace(card) and _can_collect_later(view, card):
            return f"Keep the {name(card)}: it can collect a corner later"
    if not unseen:
        return f"Keep the {name(play.card)} for a later turn"
    if view.rules.corners == "suit":
        why = f"the {name(unseen[0])} is still unseen"
    elif len(unseen) > 1:
        why = f"both {name(unseen[0])}s are still unseen"
    else:
        why = f"a {name(unseen[0])} is still unseen"
    return f"Keep the {name(play.card)}: {why}"


def _passing_ends_the_round(view: View) -> bool:
    is_a_pass = not view.acted and not view.stock
    holders = sum(size > 0 for size in view.hand_sizes)
    return view.rules.block == "passes" and is_a_pass and view.passes + 1 >= holders


def _can_collect_later(view: View, ace: Card) -> bool:
    """Whether some corner that has been started would end in this ace."""
    for corner in piles.CORNERS:
        wanted = piles.wanted(view.rules, view.piles, corner) if view.piles[corner] else ()
        while wanted and ace not in wanted:
            wanted = followers(wanted[0], view.rules.corners == "suit")
        if wanted:
            return True
    return False


def _unseen_jokers(view: View) -> Cards:
    return _unseen(view, JOKERS) if view.rules.jokers else ()


def _unseen_followers(view: View, play: Play) -> Cards:
    table, _ = piles.after(view.piles, view.hand, play)
    return _unseen(view, piles.wanted(view.rules, table, play.to))


def _unseen(view: View, cards: Cards) -> Cards:
    seen = set(map(piece, chain(view.hand, *view.piles.values())))
    return tuple(card for card in cards if card not in seen)

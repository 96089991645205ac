"""A hint is what Expert would do in the player's place, with a true reason for it.

Expert has only numbers, so the reason is the first that applies of those that usually matter.
"""

from itertools import chain

from msgspec.structs import replace

from game.computer import advice, chains, going_out
from game.computer.expert import player as expert
from game.computer.wording import deed, namer
from game.engine import duties, piles
from game.engine.actions import Action, End, Move, Play
from game.engine.cards import JOKERS, Cards, is_joker, is_king, piece
from game.engine.view import View


def hint(view: View) -> tuple[Action, str]:
    action = expert.choose(view)
    if isinstance(action, End):
        return action, f"{_why_stop(view)}. End your turn."
    told = deed(view.rules, view.piles, action)
    if view.last_card_wins and going_out.first_step(view.rules, view.piles, view.hand):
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
        copies, link = chains.counts(chain(view.hand, *view.piles.values())), chains.link(play.laid)
        has_no_rest = (
            not play.stands_for and not is_king(play.card) and copies[link] > copies[link + 1]
        )
        return (
            ": it has nothing else to rest on" if has_no_rest else ", before someone else takes it"
        )
    if view.cannot_end:
        return ": you must play before you can stop"
    if view.scoring.fines_idle_turns and view.stock and not view.played:
        return ": a turn with no card played costs a chip"
    if not _unseen_followers(view, play) and not (view.rules.jokers and _unseen(view, JOKERS)):
        return ": nobody else can build on it from their hand"
    if view.piles[play.to] and _unseen(view, piles.wanted(view.rules, view.piles, play.to)):
        return ", before someone else takes that place"
    cost = view.scoring.card_cost(play.card)
    if cost > 1 and not view.scoring.rewards_corners:
        return f": left in your hand it would cost {cost} {view.scoring.unit}s"
    return ", to make your hand smaller"


def _why_stop(view: View) -> str:
    plays = [action for action in view.legal if isinstance(action, Play)]
    if not plays:
        return (
            "Moving a pile now would help the others more"
            if len(view.legal) > 1
            else "You have nothing to play"
        )
    ordinary = [play for play in plays if not is_joker(play.card)]
    if not ordinary:
        return "Keep the joker for a gap that only it can fill"
    play, name = (
        max(ordinary, key=lambda each: len(_unseen_followers(view, each))),
        namer(view.rules),
    )
    if view.scoring.rewards_corners:
        why = "it can collect a corner later"
    elif not (unseen := _unseen_followers(view, play)):
        why = "it can wait until you go out"
    elif view.rules.corners == "suit":
        why = f"the {name(unseen[0])} is still unseen"
    else:
        why = (
            f"both {name(unseen[0])}s are still unseen"
            if len(unseen) > 1
            else f"a {name(unseen[0])} is still unseen"
        )
    return f"Keep the {name(play.card)}: {why}"


def _unseen_followers(view: View, play: Play) -> Cards:
    table, _ = piles.after(view.piles, view.hand, play)
    return _unseen(view, piles.wanted(view.rules, table, play.to))


def _unseen(view: View, cards: Cards) -> Cards:
    seen = set(map(piece, chain(view.hand, *view.piles.values())))
    return tuple(card for card in cards if card not in seen)

"""A check for each reason that a hint can give, made with the engine and with every card known."""

import re
from random import Random
from types import SimpleNamespace

from msgspec.structs import replace

from game.computer import hints, smart
from game.engine import match as matches
from game.engine import piles
from game.engine.actions import End, Move, Play
from game.engine.cards import DECK, color_name, full_name, is_ace, is_joker
from game.engine.view import view


def any_legal_action(level, seen):
    """The same for the same cards, as Expert's choice is."""
    luck = Random(f"{seen.hand} {seen.piles}")
    kind = luck.choice(sorted({type(each).__name__ for each in seen.legal}))
    return luck.choice([each for each in seen.legal if type(each).__name__ == kind])


def check(level, match, action, words):
    """Asserts that the hint gives exactly one known reason, and a true one. Returns which."""
    ((pattern, said),) = [(p, said) for p in CHECKS if (said := re.search(p, str(words)))]
    position, seen = match.position, view(match, match.position.turn)
    others = [hand for seat, hand in enumerate(position.hands) if seat != position.turn]
    hint = SimpleNamespace(
        level=level,
        match=match,
        rules=match.rules,
        seen=seen,
        action=action,
        said=said,
        name=full_name if match.rules.suits_matter else color_name,
        after=matches.act(match, action)[0],
        hidden=(*position.stock, *(card for hand in others for card in hand)),
        plays=[each for each in seen.legal if isinstance(each, Play)],
        others_have_cards=any(others) or bool(position.stock),
    )
    assert action in seen.legal
    assert CHECKS[pattern](hint), (words, match.rules, position)
    return pattern


def places(rules, table, cards):
    return {play.to for play in piles.plays(rules, table, cards)}


def goes_out(hint):
    match, seat = hint.after, hint.seen.seat
    while not match.position.over and match.position.turn == seat:
        match, _ = matches.act(match, smart.choose(view(match, seat)))
    return match.position.over and not match.position.hands[seat]


def next_hint_uses_it(hint):
    then, _ = hints.hint(hint.level, view(hint.after, hint.seen.seat))
    table = hint.after.position.piles
    if isinstance(then, End) or then.to != hint.action.to:
        return False
    card = table[then.source][0] if isinstance(then, Move) else then.card
    return hint.said[1] == ("joker" if is_joker(card) else hint.name(card))


def has_nothing_to_rest_on(hint):
    card, table = hint.action.card, hint.seen.piles
    if not all(piles.is_empty_side(table, to) for to in places(hint.rules, table, (card,))):
        return False
    for other in set(hint.seen.hand) - {card}:
        beneath = dict.fromkeys(piles.PILE_NAMES, (other,))
        if is_joker(other) or places(hint.rules, beneath, (card,)):
            return False
    return True


def stopping_is_fined(hint):
    stopped, _ = matches.act(hint.match, End())
    return len(stopped.position.fined) > len(hint.match.position.fined)


def costs_that_much(hint):
    position, seat = hint.match.position, hint.seen.seat
    holding = replace(position.with_hand((hint.action.card,)), over=True)
    is_scored = not hint.match.scoring.has_one_round
    return is_scored and hint.match.scoring.hand_cost(holding, seat) == int(hint.said[1])


def kept(hint):
    return [play for play in hint.plays if hint.name(play.laid) == hint.said[1]]


def followers_are_unseen(hint):
    named = [card for card in hint.hidden if card in DECK and hint.name(card) == hint.said[3]]
    could_follow = any(
        play.to in places(hint.rules, piles.after(hint.seen.piles, hint.seen.hand, play)[0], named)
        for play in kept(hint)
    )
    return could_follow and len(named) == 1 + (hint.said[2] == "both")


def can_collect_a_corner(hint):
    for ace in {play.card for play in kept(hint)}:
        for corner in piles.CORNERS:
            table = hint.seen.piles
            while fits := piles.wanted(hint.rules, table, corner):
                if ace in fits and is_ace(ace):
                    return hint.match.scoring.rewards_corners
                table = {**table, corner: (*table[corner], fits[0])}
    return False


CHECKS = {
    r"^You can go out this turn": goes_out,
    r"to collect the corner": lambda hint: (
        (hint.action.to, hint.seen.seat) in hint.after.position.collected
    ),
    r"to free a side": lambda hint: not hint.after.position.piles[hint.action.source],
    r"so that (?:the|your) (.*) can (?:move onto it|follow)": next_hint_uses_it,
    r"it has nothing else to rest on": has_nothing_to_rest_on,
    r"before someone else takes it": lambda hint: (
        piles.is_empty_side(hint.seen.piles, hint.action.to) and hint.others_have_cards
    ),
    r"you must play before you can stop": lambda hint: End() not in hint.seen.legal,
    r"a turn with no card played costs a chip": stopping_is_fined,
    r"nobody else can build on it": lambda hint: (
        hint.action.to not in places(hint.rules, hint.after.position.piles, hint.hidden)
    ),
    r"before someone else takes that place": lambda hint: (
        hint.action.to in places(hint.rules, hint.seen.piles, hint.hidden)
    ),
    r"left in your hand it would cost (\d+)": costs_that_much,
    r"to make your hand smaller": lambda hint: (
        len(hint.after.position.hands[hint.seen.seat]) < len(hint.seen.hand)
    ),
    r"it is your last card": lambda hint: hint.seen.hand == (hint.action.card,),
    r"^No card of yours fits, and moving a pile would open a side": lambda hint: (
        not hint.plays and any(isinstance(each, Move) for each in hint.seen.legal)
    ),
    r"^You have nothing to play": lambda hint: hint.seen.legal == (End(),),
    r"^One more pass ends the round": lambda hint: hint.after.position.blocked,
    r"^Keep the joker for a gap": lambda hint: (
        hint.plays and all(is_joker(play.card) for play in hint.plays)
    ),
    r"^Keep the (.*): it can collect a corner later": can_collect_a_corner,
    r"^Keep the (.*) for a later turn": lambda hint: kept(hint) and not hint.after.position.over,
    r"^Keep the (.*): (both|a|the) (.*?(?:\w(?=s are)|\w(?= is)))s? (?:is|are) still unseen": (
        followers_are_unseen
    ),
}

"""A check for each reason that a hint can give, made with the engine and with every card known."""

import re
from random import Random
from types import SimpleNamespace

from msgspec.structs import replace

from game.computer import hints, smart
from game.engine import match as matches
from game.engine import piles
from game.engine import round as rounds
from game.engine.actions import End, Move, Play
from game.engine.cards import DECK, color_name, full_name, is_ace, is_joker
from game.engine.view import view
from tests.support.random_play import with_hidden_cards_swapped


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
    assert not str(words).startswith("You have nothing") or seen.legal == (End(),)
    # With one other hand and no stock, nothing is hidden, so every loss by a pass is certain.
    if hint.after.position.blocked and match.rules.block == "passes" and len(position.holders) == 2:
        is_a_pass = action == End() and not position.acted
        assert "you lose it" in str(words) or not (
            is_a_pass and is_lost_however_the_cards_lie(hint)
        )
    return pattern


def places(rules, table, cards):
    return {play.to for play in piles.plays(rules, table, cards)}


def nobody_can_build_on_it(hint):
    """Where it lies, nor in a corner to which its side might move."""
    table, to = hint.after.position.piles, hint.action.to
    spots = {to, "NE"} if to in piles.SIDES else {to}
    return spots.isdisjoint(places(hint.rules, dict.fromkeys(table, table[to]), hint.hidden))


def is_lost_however_the_cards_lie(hint):
    """Everyone else ends their turn at once, with the real hands and with some that might be."""
    luck, seat = Random(0), hint.seen.seat
    # Whether they would be allowed to pass is no part of what is said.
    rules = replace(hint.rules, must_play="none", must_fill=False, draw_until_play=False)
    for match in (hint.match, *(with_hidden_cards_swapped(hint.match, seat, luck) for _ in "1234")):
        position = match.position
        for _ in position.hands:
            position = position if position.over else rounds.act(rules, position, End())[0]
        if not position.blocked or seat in match.scoring.round_winners(position):
            return False
    return hint.seen.pot is None


def goes_out(match, seat):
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
    for each in (table, *(piles.after(table, (), m)[0] for m in piles.moves(hint.rules, table))):
        if not all(piles.is_empty_side(each, to) for to in places(hint.rules, each, (card,))):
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
    r"^You can go out this turn": lambda hint: goes_out(hint.after, hint.seen.seat),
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
    r"nobody else can build on it": nobody_can_build_on_it,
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
    r"^You have nothing to play. End": lambda hint: hint.seen.legal == (End(),),
    r"This pass ends the round, and you lose it": lambda hint: (
        hint.after.position.blocked and is_lost_however_the_cards_lie(hint)
    ),
    r"If nobody plays after this pass, you lose the round": is_lost_however_the_cards_lie,
    r"Your opponent can go out next": lambda hint: goes_out(hint.after, hint.after.position.turn),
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

"""What a seat can be sure of from its own view, for hints and reviews to state as fact."""

from itertools import chain, combinations

from game.computer import going_out
from game.engine import piles
from game.engine.cards import JOKERS, Card, Cards, is_ace, piece
from game.engine.view import View


def unseen(view: View, cards: Cards) -> Cards:
    """Those of `cards` that are in the stock or in someone else's hand."""
    seen = set(map(piece, chain(view.hand, *view.piles.values())))
    return tuple(card for card in cards if card not in seen)


def unseen_card_could_follow(view: View, card: Card) -> bool:
    """On a side or on a corner, since a side can move to one. A joker follows all but an ace."""
    jokers = JOKERS if view.rules.jokers and not is_ace(card) else ()
    return bool(unseen(view, piles.could_follow(view.rules, card) + jokers))


def passing_ends_the_round(view: View) -> bool:
    return _passes_count(view) and view.passes + 1 > len(_other_holders(view))


def loses_if_all_pass(view: View) -> bool:
    """Whether stopping now is a pass, and a block would be lost however the unseen cards lie."""
    if not _passes_count(view) or view.pot is not None:  # With a pot, nobody wins a block.
        return False
    if view.scoring.rewards_corners:
        # A tie goes to whoever has run out of cards.
        places = [(n, not size) for n, size in zip(view.standings, view.hand_sizes, strict=True)]
        return places[view.seat or 0] < max(places)
    own, sizes = sum(map(view.scoring.card_cost, view.hand)), sorted(_other_holders(view))
    costs = sorted(map(view.scoring.card_cost, unseen(view, view.rules.deck)), reverse=True)
    # At worst the n dearest cards are in the n smallest hands, and the next hands have the next
    # dearest. If those hands are still cheaper on average, one of them must be.
    return any(
        sum(costs[n:][: sum(sizes[n:end])]) < own * (end - n)
        for n, end in combinations(range(len(sizes) + 1), 2)
    )


def opponent_can_go_out(view: View) -> bool:
    """Whether one player holds every unseen card, and could play them all on these piles."""
    theirs = unseen(view, view.rules.deck)
    is_known = _other_holders(view) == [len(theirs)] and view.last_card_wins
    return is_known and going_out.first_step(view.rules, view.piles, theirs) is not None


def _passes_count(view: View) -> bool:
    """Whether ending the turn now is a pass, at a table where passes can end the round."""
    return view.rules.block == "passes" and not view.acted and not view.stock


def _other_holders(view: View) -> list[int]:
    """The size of each other hand that still takes turns."""
    return [size for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat]

"""Guesses the other hands from what each player has laid, and from what they have not.

- Where every card must be played, a card that was held at the end of a turn did not fit then.
- Elsewhere, a guess is likelier to be kept if `quick_play` would have made that player's last turns
  with it. One with which they could have gone out is kept only once `MOST_TRIES` have failed.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import prod
from random import Random
from typing import Final, TypeAlias

from game.computer.expert import packed
from game.computer.expert.packed import Packed, minus, plus
from game.computer.expert.quick_play import ENDLESS_PATIENCE, NO_PATIENCE, Patience, QuickPlayer
from game.engine import piles
from game.engine.view import View

# What a spectator saw as each turn of the round began, up to and including the one in play.
Past: TypeAlias = Sequence[View]

TURNS_REPLAYED: Final = 2
ODDS_OF_ANOTHER_TURN: Final = 0.3  # than the one that `quick_play` would make
MOST_TRIES: Final = 12
MOST_TRIES_FOR_A_CARD: Final = 30
# The styles that a player may have. Of two that explain their turns as well, the first is taken.
PATIENCES: Final = (ENDLESS_PATIENCE, 8, 5, NO_PATIENCE)
TURNS_TO_TELL_A_STYLE: Final = 6
HANDS_TO_TELL_A_STYLE: Final = 48


class PastTurn:
    def __init__(self, before: View, after: View, seat: int) -> None:
        self.table = packed.of_piles(before.piles)
        self.laid = minus(packed.of_piles(after.piles), self.table)
        self.least = min(size for s, size in enumerate(before.hand_sizes) if s != seat)
        self.time_left = before.stock or before.passes - len(before.hand_sizes)
        # The hand at the time: the cards of it that have since been laid, and how many have not.
        self.shown = 0
        self.hidden = before.hand_sizes[seat]


class Opponent:
    """`ruled_out` has the links that each hidden card can't be, from the longest held."""

    def __init__(self, seat: int, past: Past) -> None:
        self.seat, self.patience = seat, NO_PATIENCE
        self.turns: list[PastTurn] = []
        self.ruled_out: list[Packed] = [0] * past[0].hand_sizes[seat]
        self._fitted = 0  # the links that they could have laid when they last stopped
        for before, after in pairwise(past):
            if before.turn == seat:
                self._watch(before, after)

    def _watch(self, before: View, after: View) -> None:
        self.turns.append(turn := PastTurn(before, after, self.seat))
        for card in packed.each_card(turn.laid):
            self._reveal(card)
        wanted = (piles.wanted(after.rules, after.piles, name) for name in piles.PILE_NAMES)
        self._fitted = sum({packed.of_card(card) for cards in wanted for card in cards})
        if after.rules.must_play == "cards":
            self.ruled_out = [links | self._fitted for links in self.ruled_out]
        self.ruled_out += [0] * (after.hand_sizes[self.seat] - len(self.ruled_out))

    def _reveal(self, card: Packed) -> None:
        """Takes it to be the longest held card that it could be, unless it fitted last time."""
        newest = len(self.ruled_out) - 1
        possible = [place for place, links in enumerate(self.ruled_out) if not links & card]
        place = possible[0] if possible and not card & self._fitted else newest
        del self.ruled_out[place]
        for turn in self.turns:
            if place < turn.hidden:
                turn.shown, turn.hidden = plus(turn.shown, card), turn.hidden - 1


class Guesser:
    def __init__(self, view: View, past: Past, player: QuickPlayer, luck: Random) -> None:
        self._player = player
        self._random: Callable[[], float] = luck.random
        self._hand, self._stock = packed.of_cards(view.hand), view.stock
        self._unseen = packed.each_card(
            minus(packed.DECK, plus(packed.of_piles(view.piles), self._hand))
        )
        self._may_hold_back = view.rules.must_play == "none"
        seats = range(len(view.hand_sizes))
        self._opponents = [Opponent(seat, past) for seat in seats if seat != view.seat]
        self.patiences = [ENDLESS_PATIENCE if self._may_hold_back else NO_PATIENCE for _ in seats]
        if self._may_hold_back:
            for opponent in self._opponents:
                self.patiences[opponent.seat] = opponent.patience = self._style_of(opponent)

    def guess(self) -> tuple[list[Packed], list[Packed]]:
        """Every seat's hand, and the stock."""
        hands, left = [self._hand] * len(self.patiences), len(self._unseen)
        # Whoever is dealt last gets what is left, so that is a different player each time.
        self._opponents.append(self._opponents.pop(0))
        for opponent in self._opponents:
            for _ in range(MOST_TRIES):
                oldest = self._deal(opponent.ruled_out, left)
                if not self._may_hold_back or self._is_believed(opponent, oldest):
                    break
            hands[opponent.seat], left = oldest[-1], left - len(opponent.ruled_out)
        self._deal([0] * self._stock, left)
        return hands, self._unseen[:left]

    def _deal(self, ruled_out: list[Packed], left: int) -> list[Packed]:
        """Moves a hand to the end of the first `left` unseen cards.

        Returns its oldest none, one, two and so on cards.
        """
        unseen, hand, oldest = self._unseen, 0, [0]
        for links in ruled_out:
            place, tries = int(self._random() * left), 1
            while unseen[place] & links and tries < MOST_TRIES_FOR_A_CARD:
                place, tries = int(self._random() * left), tries + 1
            left -= 1
            card = unseen[place]
            unseen[place], unseen[left] = unseen[left], card
            hand |= card << 1 if hand & card else card
            oldest.append(hand)
            self._player.work += tries
        return oldest

    def _is_believed(self, opponent: Opponent, oldest: list[Packed]) -> bool:
        odds, needed = 1.0, self._random()
        for turn in opponent.turns[: -TURNS_REPLAYED - 1 : -1]:
            odds *= self._odds(turn, oldest, opponent.patience)
            if odds <= needed:
                return False
        return True

    def _odds(self, turn: PastTurn, oldest: list[Packed], patience: Patience) -> float:
        """Of that turn, from a player with this hand and this style."""
        hand = plus(oldest[turn.hidden], turn.shown)
        kept = self._player.cards_kept(turn.table, hand, turn.least, turn.time_left, patience)
        return 0.0 if not kept else 1.0 if plus(kept, turn.laid) == hand else ODDS_OF_ANOTHER_TURN

    def _style_of(self, opponent: Opponent) -> Patience:
        left = len(self._unseen)
        hands = [self._deal(opponent.ruled_out, left) for _ in range(HANDS_TO_TELL_A_STYLE)]
        turns = opponent.turns[-TURNS_TO_TELL_A_STYLE:]
        likelihoods = [
            sum([prod([self._odds(turn, hand, patience) for turn in turns]) for hand in hands])
            for patience in PATIENCES
        ]
        return PATIENCES[likelihoods.index(max(likelihoods))]

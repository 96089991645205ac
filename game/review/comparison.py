"""One turn as it was played, beside the turn that a coach would have played."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from game.common.messages import Message, msg
from game.computer import chains, levels, turns
from game.computer.descriptions import describe_action, name_card
from game.computer.expert import player as expert
from game.computer.expert.judge import Judge
from game.computer.levels import Level
from game.engine import piles
from game.engine.actions import End, Move, Play
from game.engine.card_names import Role
from game.engine.cards import Card, Cards, is_joker
from game.engine.match import Match
from game.engine.piles import Piles
from game.engine.position import Position
from game.engine.view import view


class Stop(NamedTuple):
    piles: Piles
    hand: Cards


class Comparison:
    """The coach sees only what the player saw, so a slip is never a matter of hindsight."""

    def __init__(self, start: Match, stopped_at: Position, coach: Level) -> None:
        self.seat, self.hands = start.position.turn, start.position.hands
        self.seen = seen = view(start, self.seat)
        choose = partial(levels.choose, coach)
        turn = expert.turn(seen) if coach == "expert" else turns.follow(seen, choose)
        self.steps = [(each, action) for each, action in turn if not isinstance(action, End)]
        self.made = Stop(stopped_at.piles, stopped_at.hand)
        self.better = Stop(seen.piles, seen.hand)
        for _, action in self.steps:
            self.better = Stop(*piles.after(*self.better, action))
        self.value = Judge(seen).value
        self.loss = self.value(*self.better) - self.value(*self.made)
        self.could_go_out = not self.better.hand and seen.last_card_wins

    @property
    def plays(self) -> list[Play | Move]:
        """Those of the better turn."""
        return [action for _, action in self.steps]

    @property
    def needlessly_played(self) -> list[Card]:
        return self._only_in(self.better.hand, self.made.hand)

    @property
    def needlessly_held(self) -> list[Card]:
        return self._only_in(self.made.hand, self.better.hand)

    def instructions(self, played: Card | None) -> list[Message]:
        """The better turn. Of the cards that it keeps, it names `played` if that is given."""
        rules, kept = self.seen.rules, self.needlessly_played
        told = [describe_action(rules, s.piles, action) for s, action in self.steps]
        if not self.better.hand:
            return told
        if not kept:
            return [*told, msg("Then stop") if told else msg("Leave the table as it is")]
        alone, with_others = (
            msg("Keep {card}, and end the turn"),
            msg("Keep {card} and the rest, and end the turn"),
        )
        return [
            *told,
            (with_others if kept[1:] else alone).with_values(card=self.name(played or kept[0])),
        ]

    def name(self, card: Card, role: Role = "object") -> Message:
        return msg("the joker") if is_joker(card) else name_card(self.seen.rules, card, role)

    def _only_in(self, hand: Cards, other: Cards) -> list[Card]:
        """Highest first. The two copies of a link are alike, unless piles go by suit."""

        def kind(card: Card) -> object:
            return card if is_joker(card) or self.seen.rules.suits_matter else chains.link(card)

        spare = Counter(map(kind, hand)) - Counter(map(kind, other))
        cards = [card for card in hand if card not in other and spare[kind(card)]]
        return sorted(
            cards, key=lambda c: 0 if is_joker(c) else -1 - chains.link(c) % chains.LENGTH
        )

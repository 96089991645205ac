"""The trainer has simplified rules of its own, for speed. These hold them to the engine's.

They run as plain Python, with a stand-in for Numba that compiles nothing.
"""

import sys
from collections import Counter
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest

from game.computer import chains, going_out, smart
from game.computer.expert import features as f
from game.engine import duties, piles
from game.engine import match as matches
from game.engine.actions import End
from game.engine.cards import DECK
from game.engine.events import CardsDrawn
from game.engine.rules import Rules
from game.engine.view import view

with patch.dict(sys.modules, numba=SimpleNamespace(njit=lambda **options: lambda work: work)):
    boards, rounds = (import_module(f"scripts.training.{name}") for name in ("board", "rounds"))

SCORING = ("single", "penalty", "card_values", "chips")
MUST_PLAY = ("none", "kings", "cards")


def as_board(table, hand):
    ends = [(side, 0) for side in piles.SIDES] + [(name, -1) for name in piles.PILE_NAMES]
    links = [chains.link(table[name][end]) if table[name] else boards.EMPTY for name, end in ends]
    laid = (card for pile in table.values() for card in pile)
    return np.array([*chains.counts(hand), *chains.counts(laid), *links], np.int8)


def check_board(rules, table, hand):
    """Each thing that the trainer asks of a board, against the engine's answer."""
    board = as_board(table, hand)
    plays = [p for p in piles.plays(rules, table, hand) if not piles.is_empty_side(table, p.to)]
    for card in hand:
        link, places = chains.link(card), [p for p in plays if p.card == card]
        pile, after = boards.place_for(board, link), board.copy()
        assert (pile == boards.EMPTY) == (not places)
        if places:
            boards.play(after, link, pile)
            (play,) = [each for each in places if each.to == piles.PILE_NAMES[pile]]
            assert (after == as_board(*piles.after(table, hand, play))).all()
    for number, side in enumerate(piles.SIDES):
        moves, after = [m for m in piles.moves(rules, table) if m.source == side], board.copy()
        assert boards.move(after, number) == bool(moves)
        assert not moves or any(
            (after == as_board(*piles.after(table, hand, m))).all() for m in moves
        )
    for number, must_play in enumerate(MUST_PLAY):
        may_stop = not duties.must_play(Rules(must_play=must_play), table, hand)
        assert boards.may_stop(board, number) == may_stop
    assert boards.can_go_out(board) == bool(going_out.first_step(rules, table, hand))


class EngineAlongside:
    """Takes every turn of one of the trainer's rounds, and checks that the two agree at each."""

    def __init__(self, facts, hand_size, links):
        self.rules = Rules(
            hand_size=int(hand_size),
            scoring=SCORING[facts[f.AIM]],
            must_play=MUST_PLAY[facts[f.MUST_PLAY]],
            play_on=bool(facts[f.PLAY_ON]),
            draw=("end", "start")[facts[f.DRAW] % 2],
            draw_count=1 + int(facts[f.DRAW]) // 2,
        )
        unused, self.players = list(DECK), int(facts[f.PLAYERS])
        cards = [unused.pop([chains.link(c) for c in unused].index(link)) for link in links]
        dealt = self.players * hand_size
        hands = [
            card for seat in range(self.players) for card in cards[seat : dealt : self.players]
        ]
        self._deck = (*hands, *cards[dealt : dealt + 4][::-1], *cards[dealt + 4 :])
        self.match = None

    def take_turn(self, board, facts):
        self.match = self.match or self._deal_for(board)
        position = self.match.position
        assert not position.over
        assert (board == as_board(position.piles, position.hand)).all()
        assert (facts[f.STOCK], facts[f.PLAYED]) == (len(position.stock), position.played)
        if not (position.acted or position.stock):
            assert facts[f.PASSES_LEFT] == self.players - position.passes
        check_board(self.rules, position.piles, position.hand)
        while True:
            seen = view(self.match, position.turn)
            # Once the stock is gone, all but one pass, which brings about blocked rounds.
            passes = not seen.stock and End() in seen.legal and position.turn != 1
            action = End() if passes else smart.choose(seen)
            self.match, events = matches.act(self.match, action)
            if isinstance(action, End):
                return as_board(seen.piles, seen.hand)
            if self.match.position.over or isinstance(events[-1], CardsDrawn):
                return as_board(*piles.after(seen.piles, seen.hand, action))

    def play_out(self):
        """The trainer stops as soon as a player has a way out."""
        seat = self.match.position.turn
        while not self.match.position.over:
            assert self.match.position.turn == seat
            self.match, _ = matches.act(self.match, smart.choose(view(self.match, seat)))

    def _deal_for(self, board):
        deals = (
            matches.deal(self.rules, self._deck, self.players, n)[0] for n in range(self.players)
        )
        return next(
            m for m in deals if (board == as_board(m.position.piles, m.position.hand)).all()
        )


def expected_reward(match):
    result, others = match.results[0], len(match.totals) - 1
    if match.rules.scoring == "single":
        return (0 in result.winners) / len(result.winners)
    lead = sum(result.points[1:]) / others - result.points[0]
    scale = {"penalty": 30, "card_values": 120, "chips": -60}[match.rules.scoring]
    return 0.5 + 0.5 * np.tanh(lead / scale)


def test_the_trainers_rounds_deal_draw_end_and_score_as_the_engines_do(monkeypatch):
    seen, choose_rules = Counter(), rounds.choose_rules
    monkeypatch.setattr(rounds.learner, "inputs_of", lambda *_: None)
    monkeypatch.setattr(rounds.learner, "learn", lambda *_: 0.5)
    for seed in range(300):
        np.random.seed(seed)
        chosen, order = choose_rules(), np.random.permutation(2 * chains.LINKS)
        chosen[0][f.AIM] = seed % len(SCORING)
        engine = EngineAlongside(*chosen, order % chains.LINKS)
        with monkeypatch.context() as patches:
            patches.setattr(rounds, "choose_rules", lambda chosen=chosen: chosen)
            patches.setattr(np.random, "permutation", lambda _, order=order: order)
            patches.setattr(
                rounds.learner,
                "search",
                lambda _, board, facts, __, e=engine: e.take_turn(board, facts),
            )
            patches.setattr(
                rounds,
                "take_turn",
                lambda _, board, facts, __, e=engine: np.copyto(board, e.take_turn(board, facts)),
            )
            _, _, reward = rounds.play_round(None, 0)
        if engine.match:
            engine.play_out()
            assert reward == pytest.approx(expected_reward(engine.match)), (seed, engine.rules)
            seen.update([engine.rules.scoring, engine.rules.must_play, engine.rules.draw])
            seen.update(blocked=engine.match.position.blocked, play_on=engine.rules.play_on)
    assert set(+seen) == {*SCORING, *MUST_PLAY, "end", "start", "blocked", "play_on"}

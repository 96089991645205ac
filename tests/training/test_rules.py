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
from msgspec.structs import replace

from game.computer import chains, going_out, smart
from game.computer.expert import facts as f
from game.computer.expert import judge
from game.engine import duties, piles
from game.engine import match as matches
from game.engine.actions import End
from game.engine.cards import DECK, JOKERS, face, is_joker, piece
from game.engine.events import CardsDrawn
from game.engine.rules import Rules
from game.engine.view import view

NUMBA = {
    "numba": SimpleNamespace(njit=lambda **options: lambda work: work),
    "numba.extending": SimpleNamespace(register_jitable=lambda work: work),
}
with patch.dict(sys.modules, NUMBA):
    boards, rounds = (import_module(f"scripts.training.{name}") for name in ("board", "rounds"))

INPUTS_OF = rounds.learner.inputs_of
SCORING = ("single", "penalty", "card_values", "chips")
MUST_PLAY = ("none", "kings", "cards")


def as_board(rules, table, hand):
    laid = [card for pile in table.values() for card in pile]
    ends = [(side, 0) for side in piles.SIDES] + [(name, -1) for name in piles.PILE_NAMES]
    numbers = [DECK.index(face(table[n][end])) if table[n] else boards.EMPTY for n, end in ends]
    for cards in (laid, hand):
        jokers = sum(is_joker(piece(card)) for card in cards)
        numbers = [*(card in cards for card in DECK), jokers, *chains.counts(cards), *numbers]
    return np.array([*numbers, rules.corners == "suit"], np.int8)


def check_board(rules, table, hand):
    """Each thing that the trainer asks of a board, against the engine's answer."""
    board = as_board(rules, table, hand)
    plays = [p for p in piles.plays(rules, table, hand) if not piles.is_empty_side(table, p.to)]
    for card in set(hand) & set(DECK):
        places = [p for p in plays if p.card == card]
        pile, after = boards.place_for(board, DECK.index(card)), board.copy()
        assert (pile == boards.EMPTY) == (not places)
        if places:
            boards.play(after, DECK.index(card), pile)
            (play,) = [each for each in places if each.to == piles.PILE_NAMES[pile]]
            assert (after == as_board(rules, *piles.after(table, hand, play))).all()
    for number, side in enumerate(piles.SIDES):
        moves, after = [m for m in piles.moves(rules, table) if m.source == side], board.copy()
        assert boards.move(after, number) == bool(moves)
        assert not moves or any(
            (after == as_board(rules, *piles.after(table, hand, m))).all() for m in moves
        )
    for number, must_play in enumerate(MUST_PLAY):
        may_stop = not duties.must_play(replace(rules, must_play=must_play), table, hand)
        assert boards.may_stop(board, number) == may_stop
    if not rules.jokers and rules.corners == "color":
        assert boards.can_go_out(board) == bool(going_out.first_step(rules, table, hand))


def check_inputs(seen, board, facts):
    """The network is told the same in training as at a table."""
    told = []
    with patch.object(judge.network, "value", lambda _, inputs: told.append(inputs)):
        judge._value.cache_clear()
        judge.Judge(seen, f.FOR_THE_WIN).value(seen.piles, seen.hand)
        judge._value.cache_clear()
    for_the_win = rounds.learner.facts_after(facts, board, board)
    for_the_win[f.AIM] = f.FOR_THE_WIN
    assert told == [INPUTS_OF(board, for_the_win)]


class EngineAlongside:
    """Takes every turn of one of the trainer's rounds, and checks that the two agree at each."""

    def __init__(self, facts, hand_size, jokers, numbers, in_suit):
        self.rules = Rules(
            hand_size=int(hand_size),
            jokers=bool(jokers),
            corners="suit" if in_suit else "color",
            scoring=SCORING[facts[f.AIM]],
            must_play=MUST_PLAY[facts[f.MUST_PLAY]],
            play_on=bool(facts[f.PLAY_ON]),
            draw=("end", "start")[facts[f.DRAW] % 2],
            draw_count=1 + int(facts[f.DRAW]) // 2,
            target=1,
            rounds=1,
        )
        unused, self.players = iter(JOKERS), int(facts[f.PLAYERS])
        self._deck = tuple(next(unused) if n == boards.JOKER else DECK[n] for n in numbers)
        self.match = None

    def take_turn(self, board, facts):
        self.match = self.match or self._deal_for(board)
        position = self.match.position
        assert not position.over
        assert (board == as_board(self.rules, position.piles, position.hand)).all()
        assert (facts[f.STOCK], facts[f.PLAYED]) == (len(position.stock), position.played)
        if not (position.acted or position.stock):
            assert facts[f.PASSES_LEFT] == self.players - position.passes
        check_board(self.rules, position.piles, position.hand)
        check_inputs(view(self.match, position.turn), board, facts)
        while True:
            seen = view(self.match, position.turn)
            # Once the stock is gone, all but one pass, which brings about blocked rounds.
            passes = not seen.stock and End() in seen.legal and position.turn != 1
            action = End() if passes else smart.choose(seen)
            self.match, events = matches.act(self.match, action)
            if isinstance(action, End):
                return as_board(self.rules, seen.piles, seen.hand)
            if self.match.position.over or isinstance(events[-1], CardsDrawn):
                return as_board(self.rules, *piles.after(seen.piles, seen.hand, action))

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
            m
            for m in deals
            if (board == as_board(self.rules, m.position.piles, m.position.hand)).all()
        )


def test_the_trainers_rounds_deal_draw_end_and_score_as_the_engines_do(monkeypatch):
    seen, choose_rules = Counter(), rounds.choose_rules
    monkeypatch.setattr(rounds.learner, "inputs_of", lambda *_: None)
    monkeypatch.setattr(rounds.learner, "learn", lambda *_: 0.5)
    # Each match is its one round, so that the reward is exactly the share of the win.
    monkeypatch.setattr(
        rounds.rewards,
        "choose_match",
        lambda aim, players: (np.zeros(players, np.int64), int(aim != f.FOR_CHIPS and aim > 0)),
    )
    for seed in range(200):
        np.random.seed(seed)
        chosen, in_suit = choose_rules(), seed % 7 == 0
        chosen[0][f.AIM] = seed % len(SCORING)
        order = rounds.shuffle(chosen[2], chosen[0][f.PLAYERS] * chosen[1])
        engine = EngineAlongside(*chosen, order, in_suit)
        with monkeypatch.context() as patches:
            patches.setattr(rounds, "choose_rules", lambda chosen=chosen: chosen)
            patches.setattr(rounds, "shuffle", lambda *_, order=order: order)
            if engine.rules.jokers:  # with which the trainer only estimates a way out
                patches.setattr(boards, "can_go_out", lambda _: False)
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
            _, _, reward = rounds.play_round(None, 0, in_suit)
        if engine.match:
            engine.play_out()
            rules, winners = engine.rules, engine.match.winners
            assert reward == pytest.approx((0 in winners) / len(winners)), (seed, rules)
            seen.update([rules.scoring, rules.must_play, rules.draw, rules.corners])
            seen.update(
                blocked=engine.match.position.blocked, play_on=rules.play_on, jokers=rules.jokers
            )
    expected = {"end", "start", "color", "suit", "blocked", "play_on", "jokers"}
    assert set(+seen) == {*SCORING, *MUST_PLAY, *expected}

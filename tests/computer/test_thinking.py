"""Expert's guesses and playouts, against the real engine. The arena measures their strength."""

import asyncio
from concurrent.futures import Future
from itertools import pairwise
from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from game.arena.contest import play_match
from game.common import workers
from game.computer import going_out, levels
from game.computer.expert import ending, guesses, last_draw, packed, playouts, quick_play
from game.computer.expert.quick_play import ENDLESS_PATIENCE, NO_PATIENCE, QuickPlayer
from game.engine import match as matches
from game.engine import piles
from game.engine.actions import End, Move
from game.engine.rules import Rules
from game.engine.view import view
from game.services import computer_turns
from game.table import autoplay
from tests.support.in_process import dealt
from tests.support.random_play import VALUES, with_hidden_cards_swapped

MUST_PLAY = Rules(must_play="cards")
LITTLE = 0.01


def turns(names, rules, deals, first=0):
    """The table's state as each turn begins."""
    for number in range(first, deals):
        state = play_match(names, rules, str(number))
        for index, (before, step) in enumerate(pairwise(state.steps), 2):
            position = step.match.position
            if position.turn != before.match.position.turn and not position.over:
                yield replace(state, steps=state.steps[:index])


def guesser(state):
    seen = view(state.match, state.turn)
    return guesses.Guesser(seen, autoplay.past(state), QuickPlayer(), Random(0))


def hands_of(state):
    return [packed.of_cards(hand) for hand in state.match.position.hands]


@pytest.mark.parametrize("rules", [Rules(), MUST_PLAY])
def test_a_quick_turn_can_be_made_in_the_engine_and_goes_out_just_when_that_can(rules):
    patience, ways_out = NO_PATIENCE if rules == MUST_PLAY else ENDLESS_PATIENCE, 0
    for state in turns(["smart", "keeper", "easy"], rules, 12):
        table, hand = state.match.position.piles, state.match.position.hand
        held = packed.of_cards(hand)
        kept = QuickPlayer().cards_kept(packed.of_piles(table), held, 5, 9, patience)
        assert (not kept) == bool(going_out.first_step(rules, table, hand))
        ways_out += not kept
        laid = packed.picked_from(hand, packed.minus(held, kept))
        while laid:
            table, laid = piles.after(table, laid, going_out.first_step(rules, table, laid))
        if rules == MUST_PLAY:
            while moves := piles.moves(rules, table):
                table, _ = piles.after(table, (), moves[0])
            assert not piles.plays(rules, table, packed.picked_from(hand, kept))
    assert ways_out > 5


@pytest.mark.parametrize("rules", [Rules(), MUST_PLAY])
def test_a_guess_deals_out_exactly_the_unseen_cards(rules):
    for state in turns(["smart", "keeper", "easy"], rules, 2):
        (hands, stock), real = guesser(state).guess(), hands_of(state)
        assert [h.bit_count() for h in hands] == [h.bit_count() for h in real]
        assert hands[state.turn] == real[state.turn]
        table = packed.of_piles(state.match.position.piles)
        cards = [card for part in (table, *hands) for card in packed.each_card(part)]
        assert sorted(cards + stock) == packed.each_card(packed.DECK)


def test_where_every_card_must_be_played_only_the_card_just_drawn_is_guessed_to_fit():
    fitted = 0
    for state in turns(["smart", "smart"], MUST_PLAY, 6):
        table, other = state.match.position.piles, 1 - state.turn
        wanted = {c for name in table for c in piles.wanted(MUST_PLAY, table, name)}
        fitting = 3 * sum({packed.of_card(card) for card in wanted})
        guessing = guesser(state)
        counts = [(guessing.guess()[0][other] & fitting).bit_count() for _ in range(10)]
        assert max(counts) <= 1
        fitted += sum(counts)
    assert fitted > 20


def test_it_mostly_credits_more_patience_to_a_player_who_holds_back():
    late = [s for s in turns(["judgment", "tips", "keeper"], Rules(), 8) if s.turn == 2]
    styles = [guesser(s).patiences for s in late if 0 < len(s.match.position.stock) < 12]
    assert len(styles) > 8
    holder, layer = (mean(each[seat] for each in styles) for seat in (0, 1))
    assert holder > 1.5 * layer


def test_a_playout_that_nobody_can_play_on_is_shared_by_the_cheapest_hands():
    table = packed.of_cards(["2S", "2C", "2H", "2D"])
    hands = [packed.of_cards(hand.split()) for hand in ("9S 5H", "9H 5S", "7S 7H 7C")]
    patiences = [NO_PATIENCE] * 3
    shares = [
        QuickPlayer().share_of_the_win(seat, table, hands.copy(), [], 1, patiences)
        for seat in range(3)
    ]
    assert shares == [0.5, 0.5, 0]
    assert (
        len(quick_play.scores()) == quick_play.PHASES * quick_play.ROWS_IN_A_PHASE * quick_play.ROW
    )


@pytest.mark.parametrize(
    ("names", "rules"),
    [(["wily"] * 4, Rules()), (["smart"] * 2, MUST_PLAY), (["judgment"] * 2, Rules())],
)
def test_a_plan_is_legal_and_no_hidden_card_changes_it(names, rules):
    thought = 0
    for state in turns(names, rules, 2):
        seat, match = state.turn, state.match
        if not levels.thinks("expert", view(match, seat)):
            continue
        swapped = [
            replace(step, match=with_hidden_cards_swapped(step.match, seat, Random(step.version)))
            for step in state.steps
        ]
        plan, other = (
            levels.plan_by_thinking(view(each.match, seat), autoplay.past(each), LITTLE)
            for each in (state, replace(state, steps=tuple(swapped)))
        )
        assert plan == other
        while match.position.turn == seat and not match.position.over:
            match, _ = matches.act(match, plan[levels.situation(view(match, seat))])
        thought += 1
    assert thought > 3


def test_thinking_stops_when_its_work_is_done(monkeypatch):
    players = []
    monkeypatch.setattr(
        playouts, "QuickPlayer", lambda: players.append(QuickPlayer()) or players[-1]
    )
    for state in turns(["smart"] * 2, MUST_PLAY, 2):
        playouts.best_plan(view(state.match, state.turn), autoplay.past(state), LITTLE, Random(0))
    assert 1 <= max(player.work for player in players) / (LITTLE * playouts.MOST_WORK) < 1.2


def test_with_one_card_to_draw_it_leaves_the_networks_turn_for_none_that_wins_fewer_endings():
    def endings_won(state, laid):
        position = state.match.position
        held, theirs = packed.of_cards(position.hand), position.hands[1 - state.turn]
        unseen, kept = packed.of_cards(theirs + position.stock), packed.minus(held, laid)
        table = packed.plus(packed.of_piles(position.piles), laid)
        solver = ending.Solver(view(state.match, state.turn))
        solver.work_left = 10**8
        return sum(
            not packed.can_lay(table, packed.minus(unseen, card))
            and not solver.winning_turn(packed.minus(unseen, card), packed.plus(kept, card), False)
            for card in packed.each_card(unseen)
        )

    gains = []
    for state in turns(["judgment"] * 2, Rules(), 30, first=29):
        seen = view(state.match, state.turn)
        if seen.stock != 1 or going_out.first_step(seen.rules, seen.piles, seen.hand):
            continue
        if (cards := last_draw.cards_to_lay(seen, False, 1, Random(0))) is not None:
            usual = [
                a.card for a in levels.plan("expert", seen).values() if type(a) not in (End, Move)
            ]
            own, networks = (endings_won(state, packed.of_cards(each)) for each in (cards, usual))
            gains.append(own - networks)
    assert min(gains) >= 0


def test_it_plays_out_only_the_rules_that_playouts_describe():
    known = {
        (name, value)
        for name, values in VALUES.items()
        for value in values
        if value != getattr(Rules(), name) and playouts.knows(Rules(**{name: value}))
    }
    names = {name for name, _ in known} - {"target", "rounds"}  # Those two are for matches.
    assert names == {"hand_size", "dealt_kings", "first", "must_play"}
    assert ("must_play", "kings") not in known


class Thinker:
    """In place of the worker processes."""

    def __init__(self):
        self.asked = 0

    def submit(self, work, *given):
        self.asked += 1
        done = Future()
        done.set_result(work(*given, LITTLE))
        return done


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("is_busy", [False, True])
async def test_at_a_table_it_thinks_once_during_its_pause_and_plays_on_if_it_cannot(
    monkeypatch, is_busy
):
    async def run(work, *given):
        return work(*given)

    thinker = Thinker()
    monkeypatch.setattr(workers, "THINKING", workers.Workers(1, 0, 0) if is_busy else thinker)
    monkeypatch.setattr(workers.TURNS, "run", run)
    process, host = await dealt("human", "expert", rules={"must_play": "cards"})
    while host.state["turn"] == 0:
        await host.do(host.state["legal"][-1])
    assert (host.state["turn"], thinker.asked) == (1, not is_busy)
    await process.clock.advance(30)
    assert (host.state["turn"], thinker.asked) == (0, not is_busy)


async def test_a_thought_that_gets_no_time_is_given_up_for_its_judgment(monkeypatch):
    def finished(work, *given):
        done = Future()
        done.set_result(work(*given))
        return done

    thoughts = []
    monkeypatch.setattr(computer_turns, "MOST_SECONDS_LATE", 0.01)
    monkeypatch.setattr(workers.TURNS, "submit", finished)
    monkeypatch.setattr(
        workers.THINKING, "submit", lambda *_: thoughts.append(Future()) or thoughts[-1]
    )
    state = next(turns(["smart"] * 2, MUST_PLAY, 1))
    state = replace(state, seats=tuple(replace(seat, kind="expert") for seat in state.seats))
    by_judgment = levels.choose("expert", view(state.match, state.turn))
    assert await computer_turns.ComputerTurns().choose(state) == by_judgment
    assert computer_turns.ComputerTurns().choose_blocking(state) == by_judgment
    assert len(thoughts) == 2


async def test_asked_again_while_it_thinks_it_waits_for_the_same_thought(monkeypatch):
    """A change of pace sets the table's timer again, and so asks a second time."""
    thought, judged = Future(), Future()
    state = next(turns(["smart"] * 2, MUST_PLAY, 1))
    state = replace(state, seats=tuple(replace(seat, kind="expert") for seat in state.seats))
    situation = levels.situation(view(state.match, state.turn))
    judged.set_result({situation: "judged"})
    monkeypatch.setattr(workers.TURNS, "submit", lambda *_: judged)
    monkeypatch.setattr(workers.THINKING, "submit", lambda *_: thought)
    computers = computer_turns.ComputerTurns()
    both = asyncio.gather(computers.choose(state), computers.choose(state))
    await asyncio.sleep(0)
    thought.set_result({situation: "thought"})
    assert await both == ["thought", "thought"]

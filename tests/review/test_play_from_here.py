"""Playing on from a step of a finished round."""

import msgspec
import pytest
from django.test import Client

from game.computer import smart
from game.engine.view import view
from game.models import Outcome, Table
from game.services.blocking_table import BlockingTable
from game.store import checkpoints
from game.table.decide.matches import deal
from game.table.entries import Acted
from tests.support.family import Family
from tests.support.games import Game

pytestmark = pytest.mark.usefixtures("fresh_site", "same_deals")


def finish_round(table):
    def next_entry(context):
        state = context.state
        if state.phase == "playing":
            return Acted(state.turn, smart.choose(view(state.match, state.turn)))
        return None

    playing = BlockingTable(table)
    while playing.change(next_entry):
        pass
    return table.rounds.latest("number"), [step.match.position for step in playing.state.steps]


def deal_next(table):
    playing = BlockingTable(table)
    playing.change(lambda context: deal(context.state, context.secret))
    return playing.state


def play_from(round, step, seat):
    """As a stranger who was sent the link."""
    answer = Client().post(f"{round.replay_url}/again", {"step": step, "seat": seat})
    table = Table.objects.get(code=answer.url[3:9])
    return table, deal_next(table)


def seen_from(position, seat):
    """All that decides how the round goes on, with the players counted from `seat`."""
    order = sorted(position.holders, key=lambda each: (each < seat, each))
    hands, turn = [position.hands[each] for each in order], order.index(position.turn)
    corners = [corner for corner, _ in position.collected]
    in_turn = position.passes, position.drew, position.played, position.moved, position.forced
    return hands, turn, position.stock, position.piles, corners, in_turn


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, {"must_play": "kings", "drawn_kings": "corner", "scoring": "pot"}),
        (3, {"jokers": True, "draw": "start", "draw_until_play": True, "scoring": "corners"}),
        (6, {"hand_size": 4, "play_on": True, "sides": "suit", "dealt_kings": "corner"}),
    ],
)
def test_the_cards_lie_as_they_did_for_any_seat_and_rules(players, rules):
    round, positions = finish_round(Family(2, *["easy"] * (players - 2), rules=rules).table)
    for step in (1, len(positions) // 2, len(positions) - 2):
        seat = positions[step].holders[-1]
        _, state = play_from(round, step, seat)
        assert seen_from(state.match.position, 0) == seen_from(positions[step], seat)
        assert (len(state.seats), state.people, state.undo_target(0)) == (players, [0], None)


def test_it_leaves_out_what_was_undone_counts_for_nobody_and_can_itself_be_played_on():
    family = Family(1, "easy", days=None)
    first = view(family.state.match, 0).legal[0]
    family.send(0, msgspec.to_builtins(first))
    family.send(0, "undo")
    round, positions = finish_round(family.table)
    table, state = play_from(round, 5, 0)
    assert (state.match.position, state.rated) == (positions[5], False)

    round, positions = finish_round(table)
    assert not Outcome.objects.filter(table=table).exists()
    assert checkpoints.end_of_round(table.pk, 1).steps[0] == state.steps[0]
    for page in ("", "/review", "/turns/0"):
        assert Client().get(round.replay_url + page).status_code == 200
    assert play_from(round, 2, 0)[1].match.position == positions[2]


def test_someone_who_dropped_out_of_the_match_gets_no_seat():
    table = Family(1, "easy", "easy", "easy", rules={"scoring": "elimination", "target": 10}).table
    out = ()
    while not out:
        finish_round(table)
        out = deal_next(table).match.dropped_out
    round, positions = finish_round(table)
    seat = positions[3].holders[-1]
    _, state = play_from(round, 3, seat)
    assert seen_from(state.match.position, 0) == seen_from(positions[3], seat)
    assert len(state.seats) == 4 - len(out)
    assert Client().post(f"{round.replay_url}/again", {"seat": out[0]}).status_code == 400


def test_computers_keep_their_names_and_smart_plays_for_the_other_people():
    earlier = Family(1, "easy", "easy", "clever").table
    table, state = play_from(finish_round(earlier)[0], 1, 1)
    before, after = ([(s.name, s.face) for s in each.seats.all()] for each in (earlier, table))
    assert [seat.kind for seat in state.seats] == ["human", "easy", "clever", "smart"]
    assert after[1:3] == before[2:]
    assert after[3] not in before


@pytest.mark.parametrize(("kind", "for_others"), [("tournament", 200), ("daily", 403)])
def test_the_new_table_is_apart_from_a_tournament_and_hides_a_daily_deal(kind, for_others):
    game = Game(kind)
    round, _ = finish_round(game.table)
    answer = game.members[0].client.post(f"{round.replay_url}/again", {"step": 3, "seat": 0})
    table = Table.objects.get(code=answer.url[3:9])
    assert (deal_next(table).deadline, table.club) == (None, None)
    replay = finish_round(table)[0].replay_url
    for page in (f"/t/{table.code}", replay, f"{replay}/turns/0"):
        assert Client().get(page).status_code == for_others


def test_a_step_or_a_seat_that_is_not_in_the_round_is_refused():
    round, positions = finish_round(Family(2).table)
    for step, seat in [(len(positions) - 1, 0), (-1, 0), ("x", 0), (1, 2), (1, "")]:
        answer = Client().post(f"{round.replay_url}/again", {"step": step, "seat": seat})
        assert answer.status_code == 400
    assert Table.objects.count() == 1

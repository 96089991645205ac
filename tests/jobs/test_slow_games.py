"""Games over days: deadlines, absence, and what an opponent can and cannot do meanwhile."""

from datetime import timedelta

import pytest

from game.common.errors import RefusedError
from game.models import SeatRequest, Table
from tests.support.family import Family, Member

pytestmark = pytest.mark.usefixtures("fresh_site")

A_LONG_MATCH = {"scoring": "penalty", "target": 500}
DAY = timedelta(days=1)


def refusal(family, *arguments, **fields):
    with pytest.raises(RefusedError) as refused:
        family.send(*arguments, **fields)
    return refused.value.code


@pytest.mark.parametrize("days", [1, 2, 3, 7])
def test_smart_plays_the_turn_at_its_deadline_and_not_before(days):
    family = Family(days=days)
    dealt = family.state
    assert dealt.deadline == family.clock.now() + days * DAY
    family.wait(days=days, seconds=-1)
    assert family.state == dealt
    family.wait(seconds=1)
    state = family.state
    assert (state.turn, state.deadline) == (1, family.clock.now() + days * DAY)
    assert (state.seats[0].missed_turns, state.seats[0].has_stand_in) == (1, False)


def test_after_two_missed_turns_in_a_row_smart_keeps_the_seat_until_its_owner_is_back():
    family = Family(rules=A_LONG_MATCH)
    for keeps_it in (False, True):
        family.wait(days=1)
        assert family.state.seats[0].has_stand_in == keeps_it
        family.send(1, "end")
    family.wait(seconds=5)
    assert family.state.waiting_for == [1]
    family.send(0, "sit")
    family.send(1, "end")
    family.wait(hours=23)
    assert family.state.waiting_for == [0]


def test_a_game_that_everyone_has_left_rests_and_the_first_one_back_has_a_whole_turn():
    family = Family(2, "easy", rules=A_LONG_MATCH)
    family.wait(days=5)
    resting = family.state
    assert resting.is_resting
    assert Table.objects.values_list("due_at", "deadline").get() == (None, None)
    family.wait(days=60)
    assert family.state == resting

    family.send(1, "sit")
    back_at = family.clock.now()
    family.wait(seconds=10)
    assert family.state.waiting_for == [1]
    assert family.state.deadline >= back_at + DAY


def test_the_next_round_is_dealt_with_nobody_asking():
    family = Family(rules=A_LONG_MATCH)
    while family.state.phase == "playing":
        family.play_turn()
    assert (family.state.phase, family.state.waiting_for) == ("scored", [])
    family.wait(seconds=5)
    assert (family.state.phase, family.state.match.round) == ("playing", 2)


def test_it_is_dealt_only_by_the_host_unless_they_let_a_whole_turn_go_by():
    family = Family(deal=False)
    family.wait(hours=23)
    assert refusal(family, 1, "start") == refusal(family, 1, "host", seat=1) == "forbidden"
    family.wait(hours=2)
    assert family.state.phase == "waiting"
    family.send(1, "host", seat=1)
    family.send(1, "start")


def test_an_opponent_with_a_second_browser_gains_no_hand_no_time_and_no_win():
    family = Family(rules=A_LONG_MATCH)
    family.members.append(Member("Rosa"))
    family.send(2, "ask", seat=0)
    request = SeatRequest.objects.get().pk
    family.wait(hours=23)
    before = family.state
    assert {
        refusal(family, 1, "stand_in", seat=0),
        refusal(family, 1, "admit", request=request),
        refusal(family, 2, "admit", request=request),
        refusal(family, 1, "host", seat=1),
        refusal(family, 1, "stop"),
        # Handing one's own seat over and taking it back must not be a way to stall.
        refusal(family, 0, "stand_in", seat=0),
    } == {"forbidden"}
    family.send(0, "sit")
    assert family.state == before

    family.wait(hours=1)
    family.send(1, "end")
    assert refusal(family, 1, "admit", request=request) == "forbidden"

    # Once Smart has the seat the request is believable, but the hand stays with its owner.
    family.wait(days=1)
    family.send(1, "admit", request=request)
    assert family.table.seats.get(number=0).user == family.members[0].user
    family.play_until(lambda state: state.match.round == 2)
    assert "Another device has your seat" in family.members[0].client.get("/").text
    family.send(0, "reclaim")
    assert family.table.seats.get(number=0).user == family.members[0].user


def test_before_the_deal_only_the_host_can_pass_on_a_seat_and_nobody_can_make_the_game_live():
    family = Family(3, "easy", deal=False)
    family.members.append(Member("Sam"))
    for seat in (0, 1):
        family.send(3, "ask", seat=seat)
        assert refusal(family, 2, "admit", request=SeatRequest.objects.get().pk) == "forbidden"
        assert not family.company(2).requests
        assert family.company(3).own_request.can_be_vouched_for == (seat == 1)
    assert refusal(family, 0, "configure", clock=5) == "illegal"
    family.send(0, "start")
    assert refusal(family, 3, "ask", seat=3) == "forbidden"


@pytest.mark.parametrize("is_dealt", [False, True])
def test_the_host_lets_someone_back_in_with_their_name_and_wins_but_gains_no_hand(is_dealt):
    family = Family(deal=False)
    family.table.seats.filter(number=1).update(wins=2)
    family.members.append(Member(""))
    family.send(2, "ask", seat=1)
    (request,) = family.company(0).requests
    family.send(0, "admit", request=request.id)
    seat = family.table.seats.get(number=1)
    assert (seat.user, seat.name, seat.wins) == (family.members[2].user, "Sam", 2)
    # If that was the host's own second browser, Sam must not come back to the hand that it saw.
    if is_dealt:
        family.send(0, "start")
        assert refusal(family, 1, "reclaim") == "forbidden"
    else:
        family.send(1, "reclaim")
        assert family.table.seats.get(number=1).user == family.members[1].user


def test_a_request_is_offered_to_the_others_only_once_they_can_grant_it():
    family = Family(rules=A_LONG_MATCH)
    family.members.append(Member(""))
    family.send(2, "ask", seat=0)
    for _ in range(2):
        assert family.company(0).requests
        assert not family.company(1).requests
        assert not family.company(2).own_request.can_be_vouched_for
        family.wait(days=1)
        family.send(1, "end")
    assert family.company(2).own_request.can_be_vouched_for
    family.send(1, "admit", request=family.company(1).requests[0].id)
    assert family.company(2).promised == (0,)


def test_the_plays_that_ended_a_round_can_be_fetched_and_show_no_drawn_card():
    family = Family(rules=A_LONG_MATCH)
    family.play_until(lambda state: state.match.round == 2)
    rounds, rosa = f"/api/tables/{family.table.code}/rounds", family.members[0].client
    events = rosa.get(f"{rounds}/1").json()["events"]
    assert (events[0]["type"], events[-1]["type"]) == ("deal", "round_over")
    assert {len(event["cards"]) for event in events if event["type"] == "draw"} == {0}
    assert {rosa.get(f"{rounds}/{number}").status_code for number in (0, 2, 10**30)} == {404}


def test_the_owners_own_browser_lets_another_in_at_once():
    family = Family()
    family.members.append(Member("Rosa"))
    family.send(2, "ask", seat=0)
    deadline = family.state.deadline
    family.wait(hours=5)
    family.send(0, "admit", request=SeatRequest.objects.get().pk)
    assert family.table.seats.get(number=0).user == family.members[2].user
    assert family.state.deadline == deadline


def test_a_rematch_is_as_slow_and_the_rules_form_can_make_it_live(present):
    family = Family(days=7)
    family.play_to_the_end()
    family.send(1, "rematch")
    rematch = Table.objects.get(previous=family.table)
    assert rematch.days == 7
    present.update(member.user.pk for member in family.members)
    family.members[1].client.post(f"/t/{rematch.code}/rules", {"when": "now", "clock": "60"})
    assert Table.objects.get(pk=rematch.pk).days is None

"""A guest who signs in brings their seats to the account, and the tables' rules still hold."""

import pytest

from accounts import lifecycle
from accounts.models import User
from game.features.clubs import membership
from game.services import seen
from game.services.blocking_table import BlockingTable
from tests.support.family import Member
from tests.support.games import Game


@pytest.fixture
def merge(django_capture_on_commit_callbacks):
    def merge(guest, account):
        User.objects.filter(pk=account.user.pk).update(is_guest=False)
        with django_capture_on_commit_callbacks(execute=True):
            lifecycle.merge(guest.user, account.user)

    return merge


@pytest.mark.parametrize(("kind", "seats"), [("own", [0, 1]), ("listed", [0]), ("quick", [0])])
def test_nobody_comes_to_have_two_seats_in_a_waiting_room_of_strangers(merge, kind, seats):
    game = Game(kind, deal=False)
    merge(game.members[1], game.members[0])
    assert game.frame(0)["yours"] == seats
    assert BlockingTable(game.table).context().barred_seats == []


def test_an_account_that_gains_a_guests_removal_leaves_the_clubs_waiting_room(merge):
    game, guest = Game("club", 3, deal=False), Member("Rosa again")
    membership.join(game.club, guest.user)
    membership.pass_the_role(game.club, membership.of(game.club, game.members[1].user.pk).pk)
    membership.set_removed(game.club, membership.of(game.club, guest.user.pk).pk, True)
    merge(guest, game.members[0])
    assert (game.state.people, game.state.host) == ([1, 2], 1)


def test_a_removed_member_gets_no_seat_by_taking_it_as_a_guest(merge):
    game, guest = Game("club", deal=False), Member("Sam again")
    game.remove_from_club(1)
    game.members.append(guest)
    game.send(2, "sit")
    merge(guest, game.members[1])
    assert game.state.people == [0]


def test_the_account_keeps_both_lists_of_muted_people(merge):
    guest, account = Member("Guest"), Member("Rosa")
    seen.set_muted(guest.user, [7, 8])
    seen.set_muted(account.user, [8, 9])
    merge(guest, account)
    assert sorted(account.user.mutes.values_list("author", flat=True)) == [7, 8, 9]

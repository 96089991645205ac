"""The home page asks a nameless player for a name, and a regular to download the game."""

import pytest

from accounts.models import User
from game.models import Seat
from tests.support.family import Family

pytestmark = pytest.mark.usefixtures("fresh_site")

QUESTION = "What shall we call you?"


@pytest.fixture
def family():
    family = Family(1, "easy", days=None)
    for model in User, Seat:
        model.objects.filter(name="Rosa").update(name="")
    return family


def test_a_name_is_asked_for_after_a_game_and_reaches_the_games_already_played(family):
    client = family.members[0].client
    assert QUESTION not in client.get("/").text
    family.play_to_the_end()
    assert QUESTION in client.get("/").text
    refused = client.post("/name", {"name": "x" * 25})
    assert (refused.status_code, "at most 24" in refused.text) == (400, True)
    assert "x" * 25 in refused.text
    assert QUESTION not in client.post("/name", {"name": " Nan "}, follow=True).text
    client.post("/name", {"name": "A second tap"})
    assert family.table.seats.get(number=0).name == "Nan"


def test_a_name_that_was_declined_is_not_asked_for_again(family):
    client = family.members[0].client
    family.play_to_the_end()
    assert QUESTION not in client.post("/name", {"name": "N", "decline": ""}, follow=True).text
    assert User.objects.get().name == ""


def test_the_download_is_offered_from_the_third_game(family):
    offered = []
    for _ in range(4):
        family.play_to_the_end()
        offered.append("offline-offer" in family.members[0].client.get("/").text)
        family.open_another_table("easy", days=None)
    assert offered == [False, False, True, True]

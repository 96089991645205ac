import pytest

from accounts.models import User
from game.features.ratings.ladder import SoloGame, judge
from game.models import Table
from game.services.blocking_table import BlockingTable
from game.store import log
from game.table.outcomes import is_rated
from tests.ratings.test_ratings import finished
from tests.support.stored import store


@pytest.mark.parametrize(
    ("level", "latest_first", "suggested", "words"),
    [
        ("smart", "WWLWW", "clever", "Ready for Clever?"),
        ("smart", "WWWW", "clever", "Ready for Clever?"),
        ("smart", "WWhLW", None, "2 more times"),
        ("smart", "WWW", None, "1 more time,"),
        ("smart", "LLWWW", None, "4 more times"),
        ("sharp", "LLLLW", "clever", "a game with Clever?"),
        ("sharp", "LLLWL", None, "4 more times"),
        ("easy", "LLLLL", None, "4 more times"),
        ("expert", "WWWWW", None, "top of the ladder"),
    ],
)
def test_what_is_suggested(level, latest_first, suggested, words):
    """W is a win, h a win with a hint, and L a loss."""
    found = judge([SoloGame(level, 1, each != "L", each == "h") for each in latest_first])
    assert (found.suggested, words in str(found.message)) == (suggested, True), found


def test_losses_are_judged_by_the_size_of_the_table_and_only_at_the_present_level():
    assert judge([SoloGame("smart", 3, False, False)] * 6).suggested is None
    runs = [SoloGame("clever", 1, True, False)] + [SoloGame("smart", 1, True, False)] * 4
    assert judge(runs).suggested is None


def test_the_home_page_offers_the_next_level_and_remembers_it(client, fresh_site):
    rosa = User.create_guest("Rosa")
    client.force_login(rosa)
    for _ in range(4):
        assert 'name="level" value="smart"' not in client.get("/").text
        store(finished("easy", won=True), rosa)
    assert 'name="level" value="smart">Play Smart' in client.get("/").text
    assert client.get("/api/progress").json()["suggestion"]["level"] == "smart"


def test_a_table_of_mixed_levels(client, fresh_site):
    client.post("/play/computer", {"opponents": 4, "level": "clever", "mix": "mixed"})
    opened = log.rows(Table.objects.get().pk)[0].entry
    assert opened.seats == ("human", "clever", "smart", "easy", "easy")
    assert "4 opponents up to Clever" in client.get("/").text


def test_the_home_page_starts_a_rated_game_at_the_ladders_level(client, fresh_site):
    assert "Rated game" in client.get("/").text
    assert client.post("/play/rated", {"level": "nonsense"}).status_code == 400
    # Neither house rules nor more opponents carry over from Play the computer.
    client.post("/play/computer", {"opponents": 3, "level": "sharp", "must_play": "cards"})
    assert '<option value="sharp" selected>' in client.get("/").text
    link = client.post("/play/rated", {"level": "wily"}).url
    state = BlockingTable(Table.objects.get(code=link[3:9])).state
    assert [seat.kind for seat in state.seats] == ["human", "wily"]
    assert is_rated(state, has_shared_device=False)

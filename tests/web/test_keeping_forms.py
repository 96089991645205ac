"""A refusal, or a change of language after one, loses neither the form nor where it led."""

import html
import re

import pytest

from game.common import limits
from game.common.errors import RefusedError
from game.common.messages import msg
from tests.support.family import Family, Member
from tests.support.games import Game

pytestmark = pytest.mark.usefixtures("fresh_site")


def test_a_refused_change_of_settings_shows_the_reason_above_the_form_as_it_was_sent():
    family = Family(deal=False)
    chosen = {"when": "now", "hand_size": "9"}
    page = family.members[0].client.post(f"/t/{family.table.code}/rules", chosen)
    assert (page.status_code, "they must all be here" in page.text) == (400, True)
    assert 'name="hand_size" value="9"' in page.text


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/play/computer", "hand_size"),
        ("/play/friends", "hand_size"),
        ("/c/{club}/tournaments", "hand_size"),
        ("/clubs/new", "club_name"),
    ],
)
def test_a_form_that_is_past_a_limit_is_kept(monkeypatch, path, field):
    game = Game("club")

    def refuse(limit, *_):
        if limit is not limits.CLUB_AND_LOBBY_CHANGES or field == "club_name":
            raise RefusedError("rate_limited", msg("One moment"))

    monkeypatch.setattr(type(limits.TABLES), "spend", refuse)
    page = game.members[0].client.post(path.format(club=game.club.code), {field: "8"})
    assert (page.status_code, 'class="message refusal"' in page.text) == (429, True)
    assert f'name="{field}" value="8"' in page.text


def after_changing_language(client, page):
    back_to = re.search(r'(?s)class="languages".*?name="next" value="(.*?)"', page.text)[1]
    return client.post("/language", {"language": "de", "next": html.unescape(back_to)}).url


@pytest.mark.parametrize("path", ["/sign-in?next=/history", "/register", "/play/friends"])
def test_changing_language_after_a_refused_form_stays_on_its_page(client, path):
    page = client.post(path, {"username": "nobody", "password": "wrong"})
    assert after_changing_language(client, page) == path


def test_changing_language_after_a_refused_button_goes_back_to_the_buttons_page(client):
    page = client.post(
        "/play/rated", {"level": "?"}, headers={"Referer": "http://testserver/daily"}
    )
    assert after_changing_language(client, page) == "http://testserver/daily"


def test_a_guest_is_offered_an_account_and_not_asked_for_an_old_password():
    page = Member("Rosa").client.get("/account/password", follow=True)
    assert ("A guest has no password" in page.text, "old_password" in page.text) == (True, False)

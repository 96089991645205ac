import pytest
from django.utils.html import escape

from game.engine.choosing import OPTIONS
from game.engine.rules import Rules
from game.engine.scoring import SYSTEMS
from game.models import Table
from game.store import log
from game.web.rule_links import form_values

pytestmark = pytest.mark.usefixtures("fresh_site")


def last_opened():
    return log.rows(Table.objects.latest("pk").pk)[0].entry


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("classic", Rules()),
        ("jokers:true,draw_count:2,hand_size:5", Rules(jokers=True, draw_count=2, hand_size=5)),
        (" Scoring: CARD_VALUES, .", Rules(scoring="card_values", target=100)),
    ],
)
def test_a_links_rules_replace_the_remembered_ones(client, text, rules):
    client.post("/play/computer", {"draw": "start"})
    form = client.get("/play/friends", {"rules": text, "utm_source": "chat"}).context["form"]
    assert {name: form.initial[name] for name in OPTIONS} == form_values(rules)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("<b>:1", "“&lt;b&gt;”: There is no such option"),
        ("rounds:99", "“rounds”: It must be a whole"),
    ],
)
def test_a_bad_link_names_the_option_and_the_reason(client, text, reason):
    response = client.get("/play/friends", {"rules": text})
    assert response.status_code == 400
    assert reason in response.text


def test_rules_chosen_with_friends_are_remembered_against_the_computer(client):
    client.post(
        "/play/friends", {"name": "Rosa", "must_play": "cards", "scoring": "chips", "rounds": " 3 "}
    )
    assert "Must play, Chips" in client.get("/").text
    client.post("/play/computer")
    assert last_opened().settings.rules == Rules(must_play="cards", scoring="chips", rounds=3)


def test_a_fault_in_a_hidden_option_does_not_stop_the_game(client):
    assert client.post("/play/computer", {"target": "9999", "rounds": "x"}).status_code == 302
    assert last_opened().settings.rules == Rules()


def test_a_deal_too_big_for_the_deck_is_refused_and_a_room_has_only_the_seats_that_fit(client):
    refused = client.post("/play/computer", {"opponents": 4, "hand_size": 10})
    assert "10 cards each for 5 players would leave no stock" in refused.text
    client.post("/play/friends", {"name": "Rosa", "hand_size": 10})
    assert last_opened().seats == ("human",) * 4


@pytest.mark.parametrize(
    "typed", ["", "x", "1e999", "nan", "4.5", "9" * 5000], ids=lambda text: text[:9]
)
def test_no_text_in_a_rule_breaks_the_form(client, typed):
    for name in OPTIONS:
        response = client.post("/play/computer", {"scoring": "penalty", name: typed})
        assert response.status_code == (302 if typed == "" or name == "rounds" else 400), name


def test_the_rules_page_lists_every_option_system_and_ruling(client):
    page = client.get("/rules").text
    ways_of_play = [option for option in OPTIONS.values() if option.group != "scoring"]
    texts = [text for option in ways_of_play for text in (option.title, *option.choices.values())]
    texts += [system.explanation for system in SYSTEMS.values()]
    assert [text for text in texts if escape(text) not in page] == []
    for ruling in filter(None, (each.ruling for each in [*ways_of_play, *SYSTEMS.values()])):
        assert f"Our ruling</span> {escape(ruling)}" in page
    assert "pagat.com, Wikipedia and Bicycle" in page


def test_one_click_still_deals_after_bigger_hands_were_chosen_with_friends(client):
    client.post("/play/computer", {"opponents": 5})
    client.post("/play/friends", {"name": "Rosa", "hand_size": 10})
    assert "3 opponents, level Smart" in client.get("/").text
    client.post("/play/computer")
    assert last_opened().seats == ("human", "smart", "smart", "smart")

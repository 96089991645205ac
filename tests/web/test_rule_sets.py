import json
import re
from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone

from accounts import lifecycle
from accounts.models import User
from game.engine.rules import Rules
from game.features.rule_sets.questions import QUESTIONS
from game.models import RuleSet
from game.services import cleanup
from game.web.rule_links import link_text, read_link
from tests.support.family import Member

pytestmark = pytest.mark.usefixtures("fresh_site")


def keep(member, name, rules="jokers:true"):
    return member.client.post(f"/rules/sheet?rules={rules}", {"name": name})


def kept(member):
    return dict(RuleSet.objects.filter(user=member.user.pk).values_list("name", "rules"))


@pytest.mark.parametrize(
    ("answer", "rules"),
    [
        (0, "classic"),
        (1, "draw:start,must_play:kings,must_fill:true,corners:suit,scoring:pot"),
        (
            2,
            "draw_until_play:true,drawn_kings:corner,must_play:cards,sides:suit,corners:suit,"
            "scoring:chips",
        ),
    ],
)
def test_the_answers_add_up(client, answer, rules):
    path = "/rules/find"
    for _ in QUESTIONS:
        path = unescape(re.findall(r'<li><a href="(/rules/.*?)"', client.get(path).text)[answer])
    assert path == f"/rules/sheet?rules={rules}"
    assert not User.objects.exists()


def test_a_link_carries_own_values():
    rules = Rules(scoring="penalty", values=(100, *range(12)), target=50)
    assert read_link(link_text(rules)) == read_link(link_text(rules).replace("/", ", ")) == rules


def test_a_name_stays_text_and_the_sheet_outlives_the_set(client):
    rosa, name = Member("Rosa"), '<b>"Oma" & me'
    sheet = keep(rosa, f"  {name}\n").url
    for page in (rosa.client.get(path) for path in (sheet, "/play/friends", "/rules/find")):
        assert "&lt;b&gt;&quot;Oma&quot; &amp; me" in page.text
        assert name not in page.text
    assert "Oma" not in rosa.client.get("/offline/home").text
    data = json.loads(b"".join(rosa.client.get("/account/download").streaming_content))
    assert data["account"]["rule_sets"] == [{"name": name, "rules": "jokers:true"}]

    number = {"number": RuleSet.objects.get().pk}
    Member("Sam").client.post("/rules/remove", number)
    assert kept(rosa)
    assert [rosa.client.post("/rules/remove", number).status_code for _ in "12"] == [302, 302]
    assert not kept(rosa)
    assert "<strong>Two jokers" in client.get(sheet).text


def test_a_second_tap_does_nothing_and_a_refusal_loses_nothing():
    rosa = Member("Rosa")
    assert [keep(rosa, "Ours").status_code for _ in "12"] == [302, 302]
    refused = keep(rosa, "OURS", "draw:start")
    assert (refused.status_code, 'value="OURS"' in refused.text) == (400, True)
    assert "already have other rules" in refused.text
    assert "Give the rules a name" in keep(rosa, " ").text
    assert "at most 40" in keep(rosa, "x" * 41).text
    assert "no such option" in keep(rosa, "Odd", "wild:true").text
    assert kept(rosa) == {"Ours": "jokers:true"}
    for number in range(9):
        keep(rosa, f"Set {number}")
    assert "Remove one first" in keep(rosa, "More").text


def test_sets_keep_a_guest_and_follow_a_merge_and_a_deletion():
    rosa, guest = Member("Rosa"), Member("Rosa")
    for member, rules in ((rosa, "draw:start"), (guest, "sides:suit")):
        keep(member, "Same")
        keep(member, "Ours", rules)
    User.objects.update(date_joined=timezone.now() - timedelta(days=99))
    cleanup.tidy()
    lifecycle.merge(guest.user, rosa.user)
    assert kept(rosa) == {"Same": "jokers:true", "Ours": "draw:start", "Ours 2": "sides:suit"}
    lifecycle.delete(rosa.user)
    assert not RuleSet.objects.exists()

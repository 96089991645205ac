"""The catalogs that ship, and choosing between them."""

import gzip
import re
from datetime import UTC, datetime, timedelta

import pytest
from babel.messages import Catalog, pofile
from django.template import Context, Template
from django.utils import timezone, translation

from game.common.translation import json_encoder
from game.computer.levels import LEVEL_TITLES
from game.engine.card_names import card_phrase
from game.models import EmailSubscription, Seat, seat_names
from scripts import catalog, compile_catalogs
from tests.support.family import Family

FILES = sorted(compile_catalogs.LOCALES.glob("*/*/*.po"))


@pytest.fixture(scope="module")
def wanted():
    return catalog.collect()


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.parts[-3])
def test_every_sentence_is_translated_with_its_placeholders(wanted, file):
    with file.open("rb") as stream:
        assert catalog.problems(pofile.read_po(stream), wanted) == []


@pytest.mark.parametrize(
    ("english", "given", "problem"),
    [
        ("Hi {name}", "Hola {name}", None),
        ("Hi {name}", None, "Not in the catalog"),
        ("Hi {name}", "", "Not translated"),
        ("Hi {name}", "Hola {nombre}", "Wrong placeholders"),
        ("Hi %(name)s", "Hola", "Wrong placeholders"),
        ("<b>Hi</b>", "<b>Hola", "Wrong placeholders"),
        (("{count} card", "{count} cards"), ("Una carta", "{count} cartas"), None),
        (("{count} card", "{count} cards"), ("Una carta", ""), "Not translated"),
    ],
)
def test_the_check_finds_each_kind_of_fault(english, given, problem):
    wanted, spanish = Catalog(), Catalog("es")
    wanted.add(english)
    if given is not None:
        spanish.add(english, given)
    assert catalog.problems(spanish, wanted) == ([f"{problem}: {english!r}"] if problem else [])


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("es", '["la dama roja","el rey negro","el rey negro"]'),
        ("fr", '["la dame rouge","le roi noir","le roi noir"]'),
        ("de", '["die rote Dame","der schwarze König","den schwarzen König"]'),
    ],
)
def test_a_card_has_its_gender_and_case(language, expected):
    cards = [card_phrase(*each) for each in (("QH", "object"), ("KS", "subject"), ("KS", "object"))]
    assert json_encoder(language)(cards).decode() == expected


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.parts[-3])
def test_a_level_has_one_name_in_every_sentence(file):
    with file.open("rb") as stream:
        messages = pofile.read_po(stream)
    for english in map(str, LEVEL_TITLES.values()):
        naming = [each for each in messages if re.search(rf"\b{english}\b", str(each.id))]
        assert [
            each.id for each in naming if messages[english].string not in str(each.string)
        ] == []


def test_a_seat_that_was_left_names_its_level_in_the_readers_language_even_if_numbered():
    seats = [Seat(number=number, kind="smart", name="Tom", left=True) for number in (0, 1)]
    with translation.override("de"):
        assert seat_names(seats) == ["Klug für Tom", "Klug für Tom 2"]


def test_the_browsers_language_is_the_default_and_a_choice_outlasts_it(fresh_site, client):
    def language_of_a_page():
        return client.get("/rules", headers={"Accept-Language": "it, fr-CA;q=0.8"})[
            "Content-Language"
        ]

    assert language_of_a_page() == "fr"
    assert client.post("/language", {"language": "de", "next": "/rules"}).url == "/rules"
    assert client.post("/language", {"language": "xx", "next": "https://example.org/"}).url == "/"
    assert (language_of_a_page(), client.cookies["kings_corner_language"]["max-age"]) == (
        "de",
        365 * 86400,
    )


def test_a_page_loads_only_its_own_languages_catalog_which_is_small_and_kept(fresh_site, client):
    def catalogs(language):
        page = client.get("/", headers={"Accept-Language": language}).text
        assert len(page) < 15_000
        return re.findall(r'src="(/static/catalogs/.*?)"', page)

    assert catalogs("en") == []
    for language, has_spanish in (("es", True), ("de", False)):
        (url,) = catalogs(language)
        answer = client.get(url, headers={"Accept-Encoding": "gzip"})
        assert len(answer.content) < 20_000
        assert ("dama roja" in gzip.decompress(answer.content).decode()) is has_spanish
        assert answer["Vary"] == "Accept-Encoding"
        assert "immutable" in answer["Cache-Control"]


def test_notifications_and_email_follow_the_choice(fresh_site, push_service, settings):
    settings.PUSH_ORIGINS = [push_service.origin]
    family = Family(service=push_service)
    rosa = family.members[0]
    EmailSubscription.objects.create(user=rosa.user, address="rosa@example.org", language="en")
    rosa.client.post("/language", {"language": "es"})
    family.wait(seconds=20)
    assert family.take_titles()[0] == ["Tu turno"]
    assert EmailSubscription.objects.get().language == "es"


def test_a_games_time_is_relative_for_a_day_and_then_a_date():
    def shown(language, when):
        with translation.override(language):
            return Template("{{ when|recent_time }}").render(Context({"when": when}))

    now = timezone.now()
    assert shown("de", now - timedelta(hours=2)) == "vor 2 Stunden"
    assert re.fullmatch(r"\d+\. \w+( \d{4})?", shown("de", now - timedelta(hours=31)))
    assert shown("es", datetime(2019, 3, 2, 12, tzinfo=UTC)) == "2 de marzo de 2019"

import pytest
from django.test import Client

from accounts.models import Token, User
from game.models import Table

pytestmark = pytest.mark.usefixtures("fresh_site")


def post(client, path, body, **headers):
    return client.post(path, body, content_type="application/json", headers=headers)


@pytest.fixture
def bearer():
    return f"Bearer {Token.issue(User.create_guest('Rosa'))}"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  Ann \t Marie\n", "Ann Marie"),
        ("Zoe\u0308", "Zoë"),
        ("👨\u200d👩\u200d👧", "👨\u200d👩\u200d👧"),
        ("\u202aليلى\u202c", "ليلى"),
        ("<b>Sam</b>", "<b>Sam</b>"),
    ],
)
def test_a_name_is_kept_as_text(client, typed, stored):
    token = post(client, "/api/guests", {"name": typed}).json()["token"]
    assert Token.bearer(f"bearer {token}").name == stored
    assert not Token.objects.filter(digest=token).exists()


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("   ", "Type a name"),
        ("\u200b\u3164\u2800", "Type a name"),
        ("\u0301\ufe0f", "Type a name"),
        ("a\0b", "control characters"),
        ("x" * 25, "at most 24"),
        (7, "Expected `str`"),
    ],
)
def test_a_name_that_cannot_be_shown_is_refused_with_the_reason(client, typed, reason):
    response = post(client, "/api/guests", {"name": typed})
    assert (response.status_code, response.json()["code"]) == (400, "malformed")
    assert reason in response.json()["message"]
    assert not User.objects.exists()


def test_a_table_needs_only_its_seats(client, bearer):
    response = post(client, "/api/tables", {"seats": ["human", "easy"]}, Authorization=bearer)
    table = Table.objects.get()
    assert response.status_code == 201
    assert response.json() == {"code": table.code, "url": f"http://testserver/t/{table.code}"}


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"seats": ["human"]}, "seats"),
        ({"seats": ["human"] * 7}, "seats"),
        ({"seats": ["smart", "human"]}, "seats"),
        ({"seats": ["human", "genius"]}, "seats[1]"),
        ({"rules": {"draw": "never"}}, "rules.draw"),
        ({"rules": {"target": 0}}, "rules.target"),
        ({"rules": {"wild": True}}, "wild"),
        ({"rules": {"jokers": "yes"}}, "rules.jokers: It must be false or true."),
        ({"rules": {"hand_size": 8}, "seats": ["human"] * 6}, "rules.hand_size: 8 cards each"),
        ({"rules": []}, "rules"),
        ({"pace": 3}, "pace"),
        ({"clock": 4}, "clock"),
    ],
)
def test_a_bad_table_is_refused_with_the_field(client, bearer, body, field):
    response = post(
        client, "/api/tables", {"seats": ["human", "easy"]} | body, Authorization=bearer
    )
    assert response.status_code == 400
    assert field in response.json()["message"]
    assert not Table.objects.exists()


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"", 400), (b'{"name": "\xff"}', 400), (b" " * 100_000, 413)],
    ids=["empty", "not UTF-8", "too long"],
)
def test_an_unreadable_body_gets_json_back(client, body, status):
    response = post(client, "/api/guests", body)
    assert (response.status_code, response.json()["code"]) == (status, "malformed")


def test_other_faults_get_json_back_too(client):
    responses = [
        client.get("/api/guests"),
        client.get("/api/nothing"),
        post(client, "/api/tables", {}),
        post(client, "/api/tables", {}, Authorization="Bearer wrong"),
    ]
    assert [response.status_code for response in responses] == [405, 404, 401, 401]
    assert all(response.json().keys() == {"code", "message"} for response in responses)


def test_a_cookie_needs_a_csrf_token_and_a_bearer_token_does_not(bearer):
    client, body = Client(enforce_csrf_checks=True), {"seats": ["human", "easy"]}
    client.force_login(User.create_guest())
    assert post(client, "/api/tables", body).json()["code"] == "forbidden"
    assert post(client, "/api/session", {"name": "Sam"}).json()["code"] == "forbidden"
    assert post(client, "/api/tables", body, Authorization="Bearer wrong").status_code == 401
    assert post(client, "/api/tables", body, Authorization=bearer).status_code == 201

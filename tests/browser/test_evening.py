"""A family's evening: a television, three phones, a child who is helped, and a rematch."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.player import play_round
from tests.support.short_rounds import FOR_THREE

TELEVISION = {"viewport": {"width": 1280, "height": 720}}
CARD = re.compile(r'"([A2-9TJQK][SHDC])"')
# Notes every card that is ever drawn, however briefly, with the table's version at the time.
NOTE_CARDS = """
window.drawn = new Set();
new MutationObserver(() => {
  const version = document.querySelector("[data-version]")?.dataset.version;
  for (const card of document.querySelectorAll("[data-card]"))
    drawn.add(`${version} ${card.dataset.card}`);
}).observe(document, { subtree: true, childList: true });
"""


async def switch_on_the_television(person, code):
    """Returns the list of the states that it is sent."""
    states = []

    def note(text):
        if (frame := json.loads(text))["type"] == "state":
            states.append(frame)

    person.page.on("websocket", lambda socket: socket.on("framereceived", note))
    await person.page.add_init_script(NOTE_CARDS)
    await person.page.goto("/tv")
    await person.fill(code=code.lower())
    await person.press("Show the table")
    return states


@pytest.mark.deal(FOR_THREE)
@pytest.mark.service_worker
@pytest.mark.sound
@pytest.mark.double_taps
async def test_an_evening(short_site, arrive):
    phones = rosa, grandpa, sam = [await arrive(short_site, PHONE) for _ in range(3)]
    television = await arrive(short_site, TELEVISION)
    screen = television.page
    link = await rosa.open_a_table("Rosa", "The host plays first.")
    states = await switch_on_the_television(television, link[-6:])
    await grandpa.take_a_seat(link, "Grandpa")
    await sam.take_a_seat(link, "Sam")
    await expect(screen.locator(".seats bdi")).to_have_text(["Rosa", "Grandpa", "Sam"])

    await rosa.press("Help a player")
    await rosa.choose("Sam", "5")
    await rosa.press("Help this player")
    await rosa.press("Deal to 3 players")
    await expect(sam.hand).to_have_count(5)
    await expect(grandpa.hand).to_have_count(7)
    await expect(screen.locator(".scoreboard")).to_contain_text("with help")
    for name, phone in zip(("Rosa", "Grandpa", "Sam"), phones, strict=True):
        await expect(screen.locator(".scoreboard [aria-current=true]")).to_contain_text(name)
        await expect(phone.banner).to_contain_text("Your turn")
        hint = phone.page.get_by_role("button", name="Hint")
        await expect(hint).to_have_count(1 if phone is sam else 0)
        if phone is sam:
            await hint.tap()
            await expect(sam.notice).to_be_visible()
        await phone.make_a_play(phone.by_touch)
        await phone.changing_the_table(phone.end_turn.tap())
    await play_round(*[await phone.socket(link[-6:]) for phone in phones])
    await expect(screen.locator(".result h2")).to_contain_text("win")
    first_game, drawn = list(states), await screen.evaluate("[...drawn]")

    await rosa.press("Rematch")
    for phone in (grandpa, sam):
        await phone.press("Join the rematch")
    await expect(screen.locator(".tv.arrivals .seats bdi")).to_have_count(3)
    await rosa.press("Deal to 3 players")
    await expect(sam.hand).to_have_count(5)
    await expect(screen.locator(".card-layer > .card")).to_have_count(4)

    in_play = [state for state in states if state["phase"] == "playing"]
    assert len(in_play) > 10
    for state in in_play:
        assert set(CARD.findall(json.dumps(state))) <= on_the_table(state)
    public = {f"{state['version']} {card}" for state in first_game for card in on_the_table(state)}
    assert set() < set(drawn) <= public
    assert short_site.sql("SELECT count(*) FROM accounts_user") == [(3,)]


def on_the_table(state):
    return {card for pile in state["piles"].values() for card in pile}

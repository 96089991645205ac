"""Help for one player, Read aloud, and long hands in dialogs."""

from playwright.async_api import expect

from tests.support import axe
from tests.support.browser import PHONE
from tests.support.poses import CROWDED, pose
from tests.support.speech import NOTE_SPEECH

NARROW = PHONE | {"viewport": {"width": 320, "height": 568}}
# The least part of a card's width that the next card on its line leaves showing.
LEAST_SHOWING = """row => {
  const boxes = [...row.children].map((card) => card.getBoundingClientRect());
  const edge = row.closest("dialog").getBoundingClientRect().right;
  const part = (box, next) => ((next?.top === box.top ? next.left : edge) - box.left) / box.width;
  return Math.min(...boxes.map((box, index) => part(box, boxes[index + 1])));
}"""


async def test_a_helped_child_gets_fewer_cards_and_hears_a_hint_in_their_language(site, arrive):
    host, child = await arrive(site, NARROW), await arrive(site, PHONE)
    await child.page.add_init_script(NOTE_SPEECH)
    link = await host.open_a_table("Rosa")
    await child.take_a_seat(link, "Sam")
    await host.press("Help a player")
    await host.choose("Sam", "5")
    await axe.check(host)
    await host.press("Help this player")
    await expect(child.page.locator(".house-rules")).to_contain_text("with help is not rated")
    await expect(child.page.get_by_role("button", name="Help a player")).to_have_count(0)
    await host.press("Deal to 2 players")
    await expect(child.hand).to_have_count(5)
    await expect(host.page.locator(".opponent")).to_contain_text("with help")
    await expect(host.page.get_by_role("button", name="Hint")).to_have_count(0)
    if "Your turn" in await host.banner.inner_text():
        await host.end_turn.click()

    loaded = "performance.getEntriesByType('resource').some(r => r.name.includes('readAloud'))"
    assert not await child.page.evaluate(loaded)
    await child.press("Menu")
    await child.press("Settings")
    await child.choose("Read aloud the turn, the plays and hints")
    await child.press("Deutsch")
    await expect(child.banner).to_contain_text("Du bist dran")
    await child.page.wait_for_function("() => said.length")
    await child.press("Tipp")
    await child.page.wait_for_function("() => !said.at(-1)[1].includes('bist dran')")
    said = await child.page.evaluate("said")
    assert (said[0], said[-1]) == (["de", "Du bist dran."], ["de", await child.notice.inner_text()])

    await host.press("Menu")
    await host.press("Stop the match")
    await host.press("Stop the match")
    await expect(host.score).to_be_visible()
    await host.page.goto(f"{link}/deals")
    await expect(host.page.get_by_text("Yes. Everything checks out")).to_be_visible()
    await expect(host.page.locator(".dealt div", has_text="Sam").locator(".face")).to_have_count(5)


async def test_a_long_hand_can_be_read_in_dialogs_and_one_round_shows_its_points(site, arrive):
    person = await arrive(site, NARROW)
    await pose(person, CROWDED.replace("KH KD", "X1 KH KD"), jokers=True)
    await person.page.locator(".held-card[data-card=X1]").press("Enter")
    await person.page.locator(".cell.target", has_not=person.page.locator(".card")).last.click()
    assert await person.page.locator("dialog .card-row").evaluate(LEAST_SHOWING) > 0.43

    await pose(person, CROWDED, is_over=True)
    assert await person.score.locator(".card-row").first.evaluate(LEAST_SHOWING) > 0.43
    await expect(person.score.locator(".points").first).to_have_text("43 points")

"""Lessons, settings, sound, motion, the log, and the home screen."""

import pytest
from playwright.async_api import expect

from game.practice.lessons import LESSONS
from tests.support.browser import DESKTOP, PHONE, USUAL_DEAL
from tests.support.waiting import until

SEATS = ["human", "smart", "easy"]

# Counts what the page asks of the device, and lets it through.
WATCH = """
window.asked = { sounds: 0, journeys: [], vibrations: 0, wakeLocks: 0 };
const watch = (owner, name, note) => {
  const real = owner[name];
  owner[name] = function (...values) { note(this); return real.apply(this, values); };
};
watch(AudioScheduledSourceNode.prototype, "start", () => asked.sounds++);
watch(AudioBufferSourceNode.prototype, "start", () => asked.sounds++);
watch(Navigator.prototype, "vibrate", () => asked.vibrations++);
watch(WakeLock.prototype, "request", () => asked.wakeLocks++);
watch(Element.prototype, "animate", (card) => asked.journeys.push(card.dataset.card ?? "back"));
"""


async def watched(arrive, site, **options):
    person = await arrive(site, PHONE, permissions=["screen-wake-lock"], **options)
    await person.page.add_init_script(WATCH)
    person.seat = await person.join_fixed_game(SEATS, USUAL_DEAL)
    await person.wait_for_turn()
    return person


async def go_around(person):
    """End the turn and wait for the next. Returns what the page asked for meanwhile."""
    await person.page.evaluate("Object.assign(asked, { sounds: 0, journeys: [], vibrations: 0 })")
    await person.changing_the_table(person.end_turn.click())
    await person.wait_for_turn()
    return await person.page.evaluate("asked")


async def set_up(person, *switches):
    await person.press("Menu")
    await person.press("Settings")
    for switch in switches:
        await person.page.get_by_label(switch).click()
    await person.press("Close")


async def test_the_lessons_are_offered_to_a_newcomer_and_lead_to_a_game(site, arrive):
    person = await arrive(site, PHONE)
    users = site.sql("SELECT count(*) FROM accounts_user")
    await person.page.goto("/")
    await person.page.get_by_text("New to Kings Corner?").click()
    await person.press("Start the first lesson")
    last_steps = {5: "Learn some strategy", len(LESSONS): "Play the computer"}
    for number, lesson in LESSONS.items():
        await person.follow_lesson(lesson)
        await person.press(last_steps.get(number, "Next lesson"))
    assert site.sql("SELECT count(*) FROM accounts_user") == users
    await person.press("Deal")
    await expect(person.hand).to_have_count(7)
    await person.page.goto("/")
    await expect(person.page.get_by_text("New to Kings Corner?")).to_have_count(0)
    await person.press("Learn")
    await expect(person.page.get_by_text("Lessons done: 8 of 8")).to_be_visible()
    await expect(person.page.get_by_role("img", name="Lesson done")).to_have_count(8)


async def test_a_lesson_explains_a_wrong_play_and_holds_back_an_early_one(site, arrive):
    person = await arrive(site, DESKTOP)
    await person.page.goto("/learn/5")
    await person.press("8 of hearts")
    await person.press("West: red 4")
    await expect(person.notice).to_have_text("A red 4 takes a black 3.")
    await person.press("North: red 10 down to black 9")
    await expect(person.notice).to_contain_text("try this step first")
    await expect(person.hand).to_have_count(3)


@pytest.mark.animated
@pytest.mark.sound
async def test_a_turn_is_seen_heard_and_felt_until_that_is_turned_off(site, arrive):
    person = await watched(arrive, site)
    await set_up(person)
    asked = await go_around(person)
    drawn = person.seat.state["hand"][-1]
    assert {drawn, "back"} <= set(asked["journeys"])
    assert (asked["sounds"] > 2, asked["vibrations"], asked["wakeLocks"]) == (True, 1, 1)
    await expect(person.page).to_have_title("Your turn · Kings Corner")

    await person.page.evaluate("asked.journeys = []")
    await person.press("Undo")
    await until(lambda: person.page.evaluate("card => asked.journeys.includes(card)", drawn))
    await expect(person.page.locator(f'[data-card="{drawn}"]')).to_have_count(0)

    await set_up(person, "Play sounds, and vibrate", "Show cards moving")
    await person.page.reload()
    await set_up(person)
    asked = await go_around(person)
    assert (asked["sounds"], asked["journeys"], asked["vibrations"]) == (0, [], 0)


async def test_a_wish_for_reduced_motion_is_followed(site, arrive):
    person = await watched(arrive, site, reduced_motion="reduce")
    assert (await go_around(person))["journeys"] == []
    await expect(person.page.locator(".card").first).to_have_css("transition-duration", "0s")


@pytest.mark.animated
async def test_a_win_is_celebrated(site, arrive):
    person = await arrive(site, PHONE)
    rules = {"jokers": True, "hand_size": 4, "first": "host"}
    seat = await person.join_fixed_game(SEATS[:2], "deal 33", rules=rules)
    for card, to in (("3S", "W"), ("5C", "N"), ("2H", "W")):
        await seat.do("play", card=card, to=to)
    await seat.do(seat.state["legal"][0])
    await expect(person.score.locator(".confetti")).to_be_visible()


async def test_the_hand_sorts_by_rank_or_into_runs(site, arrive):
    person = await arrive(site, PHONE)
    await person.join_fixed_game(SEATS[:2], "deal 58")
    assert await person.cards() == ["JH", "9D", "8S", "8H", "7H", "6C", "AS"]
    await person.press("Sort")
    assert await person.cards() == ["JH", "9D", "8S", "7H", "6C", "8H", "AS"]


async def test_ending_a_turn_with_a_play_open_can_ask_first(site, arrive):
    person = await watched(arrive, site)
    await set_up(person, "Ask before I end")
    for answer, cards in (("Keep playing", 7), ("End it anyway", 8)):
        await person.end_turn.click()
        await person.press(answer)
        await expect(person.hand).to_have_count(cards)


async def test_someone_idle_with_nothing_to_play_is_prompted(site, arrive):
    person = await arrive(site, PHONE)
    await person.page.clock.install()
    await person.join_fixed_game(SEATS[:2], "deal 58", rules={"first": "host"})
    await expect(person.notice).to_have_count(0)

    async def prompted():
        await person.page.clock.fast_forward(2000)
        return await person.notice.all_inner_texts()

    assert await until(prompted) == ["You have nothing to play. End your turn."]


async def test_the_host_can_change_the_pace(site, arrive):
    person = await watched(arrive, site)
    await set_up(person, "Relaxed")
    await person.seat.until(lambda state: state["pace"] == "relaxed")


async def test_the_log_tells_the_round_so_far_even_after_a_reload(site, arrive):
    person = await watched(arrive, site)
    await person.changing_the_table(person.by_touch(person.page.get_by_label("7 of diamonds")))
    await person.page.reload()
    await person.page.locator(".news").click()
    turns = person.page.get_by_role("dialog").get_by_role("listitem")
    await expect(turns).to_contain_text(["is dealt.", "Rusty", "Pip", "played the red 7 on East."])


async def test_it_can_be_installed_to_a_home_screen(site, arrive):
    person = await arrive(site, PHONE)
    await person.page.goto("/")
    session = await person.page.context.new_cdp_session(person.page)
    manifest = await session.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    apple = await person.page.locator("[rel=apple-touch-icon]").get_attribute("href")
    for url in [apple, *(icon["url"] for icon in manifest["manifest"]["icons"])]:
        assert (await person.page.request.get(url)).headers["content-type"] == "image/png"

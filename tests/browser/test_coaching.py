import json
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

from playwright.async_api import expect

from game.practice import puzzles
from tests.support.axe import check
from tests.support.browser import PHONE, USUAL_DEAL

# A zone where the day will not turn during a test.
NOON = "America/Chicago" if 12 <= datetime.now(UTC).hour < 24 else "Asia/Bangkok"


async def test_a_note_shows_the_better_turn_and_the_round_is_played_on_from_it(site, arrive):
    person = await arrive(site, PHONE)
    page = person.page
    await page.goto("/play/computer")
    await expect(page.get_by_text("Expert may pass for many turns")).to_be_hidden()
    await person.choose("Expert")
    await expect(page.get_by_text("Expert may pass for many turns")).to_be_visible()

    seat = await person.join_fixed_game(["human", "smart"], USUAL_DEAL, rules={"first": "host"})
    # Someone who only ever passes misses plays, and does no better by passing at a second try.
    while (await seat.until(lambda state: state["legal"] or state["phase"] != "playing"))["legal"]:
        await seat.do("end")
    await person.press("Replay and review")
    async with page.expect_response("**/review") as answer:
        await person.press("Review")
    review = await (await answer.value).json()
    await expect(page.locator(".accuracies strong")).to_have_text([f"{review['accuracy'][0]}%"])
    await expect(page.locator(".cards-or-play dd")).to_have_count(2)
    moments = review["moments"]
    moment = max(moments, key=lambda each: (each["could_go_out"], len(each["plays"])))
    await expect(page.locator(".chart > svg polyline")).to_have_count(2)
    await check(person)

    await page.locator(".moments .better").nth(moments.index(moment)).click()
    note, status = page.locator(".turn-note"), page.get_by_role("status")
    await expect(note.get_by_role("button", name="Better turn")).to_be_focused()
    for _ in moment["better"]:
        await page.keyboard.press("ArrowRight")
    await expect(status).to_have_text(f"Better turn {moment['better'][-1]}")
    await expect(page.locator(".order", has_text=str(len(moment["plays"])))).to_be_visible()
    await check(person)
    await note.get_by_role("button", name="In the game").click()
    await expect(status).to_contain_text("In the game")

    await person.press("Try this turn")
    await expect(person.hand.first).to_be_visible()
    hand, table = await person.cards(), sorted((await person.sees())[1])
    for button in ("Try again", "Back to the replay"):
        await person.end_turn.click()
        await expect(page.locator(".verdict")).to_be_visible()
        if button == "Try again":
            await person.press("Show the better turn")
            await expect(status).to_contain_text("Better turn")
        await person.press(button)
    await expect(note).to_contain_text(moment["reason"])
    await expect(page.locator(".turn-list [aria-current=true] .has-note")).to_be_attached()
    replay = page.url

    for button in ("Play from here", "Start playing"):
        await person.press(button)
    await person.wait_for_turn()
    await page.reload()
    await expect(person.hand).to_have_count(len(hand))
    assert (await person.cards(), sorted((await person.sees())[1])) == (hand, table)

    await page.goto(replay)
    await person.press("Review")
    await person.press("Your coach")
    await expect(page.locator(".accuracy strong")).to_have_text(f"{review['accuracy'][0]}%")
    await expect(page.locator(".habit .own-hand .face").first).to_be_visible()
    await check(person)
    # Any slip can be a habit's example, and so has a note. A short screen has no room for the list.
    other = review["other_moments"][-1]
    await page.set_viewport_size({"width": 320, "height": 568})
    await page.goto(f"{replay.partition('#')[0]}#{other['step']}")
    await expect(note).to_contain_text(other["reason"])
    place = await note.bounding_box()
    await page.keyboard.press("Tab")
    await page.locator(".turn-list [aria-current=true]").focus()
    await expect(page.locator(".turn-list")).to_be_visible()
    assert await note.bounding_box() == place

    await page.goto("/coach")
    await person.press("Try one")
    await person.end_turn.click()
    await expect(page.get_by_role("link", name="Another puzzle")).to_be_visible()


async def test_the_daily_puzzles_streak_is_the_players_and_a_hint_survives_a_reload(site, arrive):
    phone, laptop = [await arrive(site, PHONE, timezone_id=NOON) for _ in range(2)]
    today = datetime.now(ZoneInfo(NOON)).date()
    puzzle, solved = puzzles.PUZZLES[puzzles.number_for(today)], {"name": "Solved!"}
    streak = {"day": (today - date(1970, 1, 2)).days, "days": 2}
    await phone.page.goto("/")
    await phone.page.evaluate(
        "(text) => (localStorage['kings-corner-streak'] = text)", json.dumps(streak)
    )
    await phone.page.reload()
    await expect(phone.page.get_by_text("Your streak: 2 days.")).to_be_visible()
    for _ in range(2):
        await phone.page.goto("/puzzles")
        await phone.solve(puzzle)
        await expect(phone.page.get_by_role("dialog", **solved)).to_contain_text("3 days")

    await laptop.page.goto("/puzzles")
    await expect(laptop.hand.first).to_be_visible()
    await check(laptop)
    hand = await laptop.cards()
    await laptop.press("Hint")
    await expect(laptop.targets).to_have_count(1)
    await laptop.page.reload()
    await expect(laptop.hand.first).to_be_visible()
    await laptop.make_a_play(laptop.by_mouse)
    await laptop.press("Start again")
    await expect(laptop.page.locator(".table")).to_have_attribute("data-version", "0")
    assert await laptop.cards() == hand
    await laptop.solve(puzzle)
    await expect(laptop.page.get_by_role("dialog", **solved)).to_contain_text("With a hint")

    await laptop.page.context.add_cookies(await phone.page.context.cookies())
    await laptop.press("Home")
    await expect(laptop.page.get_by_text("Solved. Your streak: 3 days.")).to_be_visible()


async def test_the_daily_deal_leads_to_everyones_results_and_another_game_to_a_rating(site, arrive):
    person = await arrive(site, PHONE, timezone_id=NOON)
    page = person.page
    await page.goto("/")
    await page.get_by_role("link", name="Today’s deal").click()
    await person.press("Deal")
    await expect(person.hand).to_have_count(7)
    seat = await person.socket(page.url[-6:])
    await seat.do("pace", pace="instant")
    await seat.play_round()
    await person.press("How the others did")
    await expect(page.locator(".daily-results [aria-current]")).to_contain_text("You")
    no_help = {"undo": "turn", "hints": False}
    await (await person.join_fixed_game(["human", "easy"], USUAL_DEAL, **no_help)).play_round()
    await expect(person.score).to_contain_text("Your rating: ")
    for path in ("/daily", "/profile", "/"):
        await page.goto(path)
        await check(person)

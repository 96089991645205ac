from playwright.async_api import expect

from tests.support.browser import PHONE


def count_the_chips(states, players):
    """Each round's scores, as someone would count them who saw only what happened at the table."""
    rounds, pot, held, has_laid = [], 0, [], False
    for event in (event for state in states for event in state["events"]):
        if event["type"] == "deal":
            pot, held, has_laid = pot + players, [7] * players, False
        elif event["type"] == "draw":
            held[event["seat"]] += event["count"]
        elif event["type"] in ("play", "move"):
            held[event["seat"]] -= event["type"] == "play"
            has_laid = True
        elif event["type"] == "end":
            pot, has_laid = pot + (not has_laid), False
        elif event["type"] == "round_over":
            rounds.append([0] * players)
            if event["went_out"] is not None:
                rounds[-1][event["went_out"]], pot = pot + sum(held), 0
    return rounds


async def test_the_boxed_game_is_found_through_the_questions_and_played_to_100(site, arrive):
    person = await arrive(site, PHONE)
    page = person.page
    await page.goto("/play/computer")
    await person.press("Find our rules")
    for answer in ("end of my turn", "straight to a corner", "only what I want", "Red on", "a pot"):
        await page.get_by_role("link", name=answer).click()
    await expect(page.get_by_role("heading", level=1)).to_have_text("Boxed game")
    await person.fill(name="Grandma’s rules")
    await person.press("Keep these rules")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Grandma’s rules")

    await page.goto("/play/computer")
    scoring = page.locator("#scoring-title")
    await person.choose("Boxed game", "Classic")
    await expect(scoring).to_have_text("One round")
    await person.choose("Grandma’s rules", "3", "Instant")
    await expect(scoring).to_have_text("Pot. The target is 100 points.")

    # The table's page would deal at once, before the socket that counts the chips is listening.
    form = await page.locator("form.panel").evaluate("f => Object.fromEntries(new FormData(f))")
    opened = await page.request.post("/play/computer", form=form)
    code = opened.url.partition("/t/")[2][:6]
    site.fix_secret(code, "boxed")
    seat = await person.socket(code)
    await seat.do("start")
    while (await seat.play_round())["phase"] != "finished":
        await seat.do("next")
        await seat.until(lambda state: state["phase"] != "scored")
    assert seat.state["rules_name"] == "Boxed game"

    await page.goto(f"/t/{code}")
    await expect(person.score).to_contain_text("The first to reach 100 wins.")
    rows = person.score.locator("tbody tr, tfoot tr")
    *rounds, totals = await rows.evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('td')].map(td => +td.textContent))"
    )
    assert rounds == count_the_chips(seat.states, players=4)
    assert totals == [sum(column) for column in zip(*rounds, strict=True)]
    assert [total >= 100 for total in totals] == [each["won"] for each in seat.state["seats"]]
    assert any(event["type"] == "king" for state in seat.states for event in state["events"])


async def test_card_values_are_picked_or_typed_by_rank(site, arrive):
    person = await arrive(site, PHONE)
    page = person.page
    await page.goto("/play/computer?rules=scoring:penalty")
    await person.open_every_section()
    await page.get_by_label("What cards cost").select_option("Ace 1 up to king 13")
    await expect(page.get_by_label("Cost: Queen")).to_have_value("12")
    await page.get_by_label("Cost: King").fill("25")
    await person.press("Name, send or print these rules")
    await expect(page.locator(".rule-sheet")).to_contain_text("Jack = 11, Queen = 12, King = 25.")
    await person.press("Play the computer")
    await expect(page.get_by_label("Cost: King")).to_have_value("25")

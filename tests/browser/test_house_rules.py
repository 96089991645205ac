import re

from playwright.async_api import expect

from game.engine.choosing import OPTIONS
from tests.support.browser import DESKTOP, JOKERS_DEAL, PHONE

HOST_FIRST = {"first": "host"}


def sentence(option, value):
    return str(OPTIONS[option].describe(value))


async def test_a_chips_match_is_played_to_the_end(site, arrive):
    person = await arrive(site, PHONE)
    rules = {"scoring": "chips", "rounds": 2, **HOST_FIRST}
    seat = await person.join_fixed_game(["human", "smart"], "chips", rules=rules)
    await expect(person.page.get_by_text("Pot 2")).to_be_visible()
    await expect(person.banner).to_contain_text("You have 24 chips")
    await person.end_turn.click()
    await expect(person.banner).to_contain_text("You have 23 chips")

    await seat.play_round()
    await expect(person.score).to_contain_text("ante −1, draws −")
    await person.press("Next round")
    await expect(person.score).to_be_hidden()
    await seat.until(lambda state: state["round"] == 2)
    await seat.play_round()

    await expect(person.score.get_by_role("heading")).to_contain_text("the match")
    await expect(person.score).to_contain_text("most chips after round 2")
    rows = [
        await row.locator("td").all_inner_texts()
        for row in await person.score.locator("tbody tr, tfoot tr").all()
    ]
    start, *rounds, totals = [[int(text.replace("−", "-")) for text in row] for row in rows]
    assert (start, rounds) == ([25, 25], [result["points"] for result in seat.state["results"]])
    assert (totals, sum(totals)) == ([each["score"] for each in seat.state["seats"]], 50)


async def test_a_round_with_jokers_is_played_to_the_end(site, arrive):
    person = await arrive(site, PHONE)
    page = person.page
    seat = await person.join_fixed_game(
        ["human", "smart"], JOKERS_DEAL, rules={"jokers": True, **HOST_FIRST}
    )
    joker = person.hand.and_(page.get_by_label("joker", exact=True)).first

    # On a pile only the suit is open, which makes no difference, so nothing is asked.
    await joker.click()
    await person.press("North: black queen")
    await expect(page.get_by_label("North: black queen down to joker as red jack")).to_be_visible()

    await person.changing_the_table(person.move_pile("East: black 7", "West: red 8"))
    await joker.click()
    await person.press("Northwest corner: empty, takes a king")
    await expect(person.joker_choices).to_have_count(2)
    await person.press("Close")
    await person.press("East: empty, takes any card")
    await expect(person.joker_choices).to_have_count(26)
    await person.press("black 8")
    await expect(page.get_by_label("East: joker as black 8")).to_be_visible()

    await seat.until(lambda state: "X" in str(state["piles"]["E"]))
    await seat.play_round()
    await expect(person.score.get_by_role("heading")).to_have_text(re.compile("win"))


async def test_nothing_is_asked_of_a_joker_that_wins_whatever_it_stands_for(site, arrive):
    person = await arrive(site, PHONE)
    rules = {"jokers": True, "hand_size": 4, **HOST_FIRST}
    seat = await person.join_fixed_game(["human", "smart"], "deal 33", rules=rules)
    for card, to in (("3S", "W"), ("5C", "N"), ("2H", "W")):
        await seat.do("play", card=card, to=to)
    await expect(person.hand).to_have_count(1)
    await person.hand.click()
    await person.press("Northwest corner: empty, takes a king")
    await expect(person.score.get_by_role("heading")).to_have_text("You win!")


async def test_forced_draws_are_shown_and_end_turn_says_why_it_must_wait(site, arrive):
    person = await arrive(site, PHONE)
    rules = {"draw_until_play": True, **HOST_FIRST}
    await person.join_fixed_game(["human", "smart"], "deal 58", rules=rules)
    await expect(person.page.get_by_text("You had no play, so you drew 3 cards")).to_be_visible()
    marked = person.page.locator(".card:has(.drawn)")
    assert await marked.evaluate_all("cards => cards.map(c => c.dataset.card)") == [
        "QD",
        "6D",
        "4S",
    ]
    await expect(person.end_turn).to_be_disabled()
    await expect(person.end_turn).to_contain_text("You must play the card you drew.")
    await person.page.get_by_label("6 of diamonds").click()
    await person.page.locator(".target").click()
    await expect(person.end_turn).to_be_enabled()


async def test_collected_corners_name_their_collectors(site, arrive):
    person = await arrive(site, DESKTOP)
    seat = await person.join_fixed_game(["human", "smart"], "corners", rules={"scoring": "corners"})
    collected = (await seat.play_round())["collected"]
    await person.press("Close")
    names = await person.page.locator(".collector").all_inner_texts()
    assert sorted(names) == sorted(["You", "Rusty"][number] for number in collected.values()) != []
    await expect(person.page.get_by_label(re.compile("collected by"))).to_have_count(len(names))


async def test_those_who_drop_out_are_shown_and_watch(site, arrive):
    person = await arrive(site, PHONE)
    rules = {"scoring": "elimination", "target": 13}
    seats = ["human", "smart", "smart", "smart"]
    seat = await person.join_fixed_game(seats, "out", rules=rules, pace="fast")
    while (await seat.until(lambda state: state["legal"] or state["result"]))["legal"]:
        await seat.do("end")
    await expect(person.score.get_by_role("listitem").first).to_contain_text("drops out")
    await expect(person.page.get_by_text("You have dropped out")).to_be_visible()
    await expect(person.end_turn).to_have_count(0)
    spectator = await arrive(site, DESKTOP)
    await spectator.page.goto(f"/t/{seat.code}?stay")
    await expect(spectator.page.locator(".opponent.out").first).to_contain_text("Rosa")


async def test_presets_set_the_options_and_options_that_do_not_apply_are_hidden(site, arrive):
    person = await arrive(site, PHONE)
    page = person.page
    await page.goto("/play/computer")
    await expect(page.get_by_label("Classic")).to_be_checked()
    await person.open_every_section()
    await person.choose("Four-card")
    await expect(page.get_by_label("Cards each")).to_have_value("4")
    await person.choose(sentence("jokers", True))
    await expect(page.locator("[name=preset]:checked")).to_have_count(0)
    await expect(page.locator("#changes")).to_contain_text("dealt 4 cards. Two jokers")

    shown = {
        "single": (0, 0, 1),
        "card_values": (1, 0, 1),
        "chips": (0, 1, 1),
        "corners": (0, 0, 0),
    }
    fields = [
        page.get_by_label(name, exact=True)
        for name in ("Target score", "Rounds", sentence("play_on", True))
    ]
    for scoring, expected in shown.items():
        await person.choose(sentence("scoring", scoring))
        assert tuple([await field.is_visible() for field in fields]) == expected
    await person.choose(sentence("scoring", "card_values"))
    await expect(fields[0]).to_have_value("100")


async def test_a_link_carries_the_rules_and_everyone_who_joins_sees_them(site, arrive):
    aunt, host, friend = [await arrive(site, device) for device in (DESKTOP, PHONE, PHONE)]
    await aunt.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await aunt.page.goto("/play/friends")
    await aunt.open_every_section()
    await aunt.choose("Must play", sentence("scoring", "penalty"))
    await aunt.page.get_by_label("Target score").fill("50")
    await aunt.press("Copy a link to these rules")
    await expect(aunt.page.get_by_text("Link copied")).to_be_visible()
    link = await aunt.page.evaluate("navigator.clipboard.readText()")
    assert link == f"{site.url}/play/friends?rules=must_play:cards,scoring:penalty,target:50"

    await host.page.goto(link)
    await expect(host.page.get_by_label("Must play", exact=True)).to_be_checked()
    await host.page.get_by_label("Your name").fill("Rosa")
    await host.press("Open a table")
    await friend.take_a_seat(
        await host.page.get_by_label("Link to this table").input_value(), "Sam"
    )
    rules = friend.page.locator(".house-rules")
    await expect(rules).to_contain_text("You must play every card you can.")
    await host.press("Deal to 2 players")
    await friend.press("Round 1 · Must play")
    await expect(rules).to_contain_text("reaches 50")

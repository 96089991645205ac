"""What an admin does, and what the players see of it."""

import pytest
from websockets import InvalidStatus

from tests.support.browser import PASSWORD
from tests.support.visitor import Visitor, owner_id, table_id
from tests.support.waiting import until


@pytest.fixture(scope="module")
async def admin(shared_site):
    return await Visitor.staff(shared_site)


async def act_on_user(admin, action, user_id):
    form = {"action": action, "_selected_action": user_id}
    assert (await admin.post("/admin/accounts/user/", data=form)).status_code == 302


async def is_closed(player):
    await until(lambda: player.socket.close_code)
    return player.socket.close_code == 4401


async def test_seeing_all_hands_is_logged_and_shown_to_the_players_while_it_lasts(site, admin):
    host, friend = await site.game(["human", "human"])
    assert (await admin.connect(host.code)).state["open_hands"] is None
    inspector = await admin.connect(f"{host.code}/hands")
    assert inspector.state["open_hands"] == [host.state["hand"], friend.state["hand"]]
    assert inspector.state["fairness"]["secret"] is None
    await friend.until_told("company", lambda frame: frame["inspected"])
    assert await inspector.refusal("ask", seat=0) == "forbidden"

    await inspector.close()
    await friend.until_told("company", lambda frame: not frame["inspected"])
    log = (await admin.get(f"/admin/game/table/{table_id(site, host.code)}/change/")).text
    assert f"Watched with all hands showing.<small><bdi>{admin.username}" in log


async def test_seeing_all_hands_takes_its_own_permission_and_ends_with_it(site):
    (host,) = await site.game(["human", "smart"])
    moderator = await Visitor.staff(site, "view_table", "moderate_table")
    assert (await moderator.connect(f"{host.code}/hands")).frames[0]["code"] == "forbidden"

    inspector = await Visitor.staff(site, "inspect_table")
    socket = await inspector.connect(f"{host.code}/hands")
    assert socket.state["open_hands"]
    site.sql("DELETE FROM accounts_user_user_permissions WHERE user_id = ?", inspector.id)
    assert await is_closed(socket)


async def test_an_admin_never_sees_the_hands_at_their_own_table(site, admin):
    token = await site.guest()
    code = await site.table(token, ["human", "human"])
    opened_early = await admin.connect(f"{code}/hands")
    await (await admin.connect(code)).do("sit")
    await (await site.connect(code, token)).do("start")
    assert await is_closed(opened_early)
    assert [state["open_hands"] for state in opened_early.states if state["open_hands"]] == []

    assert "You have a seat" in (await admin.connect(f"{code}/hands")).frames[0]["message"]
    page = await admin.get(f"/admin/game/table/{table_id(site, code)}/hands/")
    assert page.status_code == 403


async def test_a_closed_table_has_no_winner_no_rematch_and_no_chat(site, admin):
    host, _ = await site.game(["human", "human"])
    await admin.post(f"/admin/game/table/{table_id(site, host.code)}/close/")
    state = await host.until(lambda state: state["phase"] == "finished")
    assert (state["winners"], state["ended_early"]) == ([], "closed")
    assert [await host.refusal(c, text="Hi") for c in ("rematch", "chat")] == ["forbidden"] * 2


async def test_an_admin_hands_a_seat_to_the_computer(site, admin):
    host, friend = await site.game(["human", "human"])
    await admin.post(f"/admin/game/table/{table_id(site, host.code)}/stand-in/0/")
    assert (await friend.until(lambda state: state["legal"]))["seats"][0]["stand_in"]


async def test_a_ban_closes_every_socket_and_the_others_play_on(site, admin):
    pest, friend = await site.game(["human", "human"])
    watching = await site.connect((await site.game(["human", "easy"]))[0].code, pest.token)
    await act_on_user(admin, "ban", owner_id(site, pest.code, 0))
    assert await is_closed(pest)
    assert await is_closed(watching)
    await friend.until(lambda state: state["legal"])
    with pytest.raises(InvalidStatus, match="403"):
        await site.connect(pest.code, pest.token)

    await act_on_user(admin, "lift_ban", owner_id(site, pest.code, 0))
    assert (await (await site.connect(pest.code, pest.token)).do("sit"))["seats"][0][
        "kind"
    ] == "human"


async def test_a_chat_line_and_a_name_are_removed_from_open_tables(site, admin):
    pest, friend = await site.game(["human", "human"])
    await pest.do("chat", text="<b>Rude</b>")
    (line,) = (await friend.until_told("chat"))["lines"]
    page = f"/admin/game/table/{table_id(site, pest.code)}"
    listed = (await admin.get(f"{page}/change/")).text
    assert "<bdi>&lt;b&gt;Rude&lt;/b&gt;</bdi>" in listed
    await admin.post(f"{page}/remove-line/", data={"number": line["id"]})
    await friend.until_told("chat", lambda frame: not frame["lines"])

    site.sql("UPDATE game_seat SET name = 'Rude' WHERE user_id = ?", line["author"])
    await site.connect(pest.code)
    await friend.until(lambda state: state["seats"][0]["name"] == "Rude")
    await act_on_user(admin, "remove_name", line["author"])
    await friend.until(lambda state: state["seats"][0]["name"] == "Player 1")


async def test_a_notice_reaches_everyone_and_guests_can_be_kept_from_rematches(own_site):
    admin, (host,) = await Visitor.staff(own_site), await own_site.game(["human", "smart"])
    await admin.get("/admin/game/sitesettings/")
    form = {"notice": "Back at <b>five</b>", "registered_only": "on"}
    await admin.post("/admin/game/sitesettings/1/change/", data=form)
    assert (await host.until_told("notice"))["text"] == form["notice"]
    assert (await (await own_site.connect(host.code)).until_told("notice"))["text"] == form[
        "notice"
    ]
    assert "Back at &lt;b&gt;five" in (await own_site.request("GET", "/")).text
    assert await host.refusal("rematch") == "forbidden"


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/sign-out", {}),
        ("/account/delete", {"password": PASSWORD}),
        (
            "/account/password",
            {
                "old_password": PASSWORD,
                "new_password1": "new one 9!",
                "new_password2": "new one 9!",
            },
        ),
    ],
)
async def test_a_socket_does_not_outlive_the_right_to_it(site, path, form):
    rosa = await Visitor(site).register("Rosa")
    socket = await rosa.connect(await rosa.table(["human", "smart"]))
    assert (await rosa.post(path, data=form)).status_code == 302
    assert await is_closed(socket)


async def test_someone_banned_is_not_carried_into_the_rematch(site, admin):
    host, _ = await site.game(["human", "human", "easy"])
    await act_on_user(admin, "ban", owner_id(site, host.code, 1))
    await host.do("stop")
    state = (await site.connect((await host.do("rematch"))["next_table"])).state
    assert [seat["name"] for seat in state["seats"][:3]] == ["Player 1", None, "Pip"]


@pytest.mark.parametrize("is_guest", [False, True])
async def test_a_banned_browser_can_download_its_data_and_sign_out(site, admin, is_guest):
    pest = await (Visitor.guest(site, "Pest") if is_guest else Visitor(site).register("Pest"))
    await act_on_user(admin, "ban", owner_id(site, await pest.table(["human", "smart"]), 0))
    assert "Download my data" in (await pest.get("/")).text
    assert (await pest.get("/account/download")).json()["account"]["name"] == "Pest"
    await pest.post("/sign-out")
    assert (await pest.get("/")).status_code == 200


async def test_the_overview_does_not_count_a_watching_admin(own_site):
    admin, (host,) = await Visitor.staff(own_site), await own_site.game(["human", "smart"])
    await admin.connect(host.code)
    assert "online</dt><dd>1<" in (await admin.get("/admin/")).text


async def test_a_table_that_was_never_dealt_has_no_deal_to_check(site, admin):
    code = await site.table(await site.guest(), ["human", "human"])
    await admin.post(f"/admin/game/table/{table_id(site, code)}/close/")
    assert "before any cards were dealt" in (await admin.get(f"/t/{code}/deals")).text

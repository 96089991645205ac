"""A guest is never forgotten by accident, and reading a page takes no write."""

import asyncio
import re
import resource
import shutil

import psutil
import pytest

from tests.support.browser import PASSWORD
from tests.support.site import Site, patched
from tests.support.visitor import Visitor, owner_id, seated
from tests.support.waiting import until


async def has_game(visitor, code):
    return code in (await visitor.get("/")).text


@pytest.mark.parametrize("plays_meanwhile", [False, True])
async def test_a_guest_outlasts_an_empty_folder_at_the_same_address(own_site, plays_meanwhile):
    rosa = await Visitor.guest(own_site)
    code, data = await rosa.table(["human", "smart"]), own_site.folder / "data"
    own_site.kill()
    data.rename(own_site.folder / "real")
    await own_site.start()
    assert (await rosa.get(f"/t/{code}")).status_code == 404
    if plays_meanwhile:
        elsewhere = (await rosa.post("/play/computer")).headers["location"][3:9]
        assert await has_game(rosa, elsewhere)

    own_site.kill()
    shutil.rmtree(data)
    (own_site.folder / "real").rename(data)
    await own_site.start()
    assert await has_game(rosa, code)
    assert (await rosa.connect(code)).state["you"] == 0


async def test_a_guest_outlasts_an_older_backup(own_site):
    await own_site.guest()
    assert own_site.run("backup", "older").returncode == 0
    rosa = await Visitor.guest(own_site)
    code = await rosa.table(["human", "smart"])
    assert own_site.run("backup", "newer").returncode == 0

    assert own_site.run("restore", "older", "--replace").returncode == 0
    assert not await has_game(rosa, code)
    await rosa.post("/play/computer")
    assert own_site.run("restore", "newer", "--replace").returncode == 0
    assert await has_game(rosa, code)


async def test_with_a_full_disk_pages_load_and_moves_wait(own_site):
    rosa = await Visitor.guest(own_site)
    (player,) = await seated([rosa], "smart")
    overdue = "from django.contrib.sessions.models import Session as S; s = S.objects.get()"
    overdue += "; d = s.get_decoded(); d.pop('_renewed_at', 0)"
    overdue += "; S.objects.save(s.pk, d, s.expire_date)"
    assert own_site.run("shell", "-c", overdue).returncode == 0
    # No file may grow past this, and SQLite's write-ahead log already has.
    server = psutil.Process(own_site.process.pid)
    server.rlimit(resource.RLIMIT_FSIZE, (16_384, resource.RLIM_INFINITY))

    for path in ("/", f"/t/{player.code}", "/history", "/profile", "/account"):
        assert (await rosa.get(path)).status_code == 200
    assert (await rosa.get("/healthz")).status_code == 503
    assert own_site.take_log().count("Database writing is failing") == 1
    refused = await rosa.post("/play/computer")
    assert (refused.status_code, "can’t save" in refused.text) == (503, True)
    player = await rosa.connect(player.code)
    assert await player.refusal("end", id="tap") == "unavailable"

    server.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    await player.do("end", id="tap")
    assert re.search(
        "session=[^,]*,[^,]*Max-Age=31536000", (await rosa.get("/history")).headers["set-cookie"]
    )
    assert "session=" not in (await rosa.get("/history")).headers["set-cookie"]


async def test_the_admins_sign_in_leaves_the_guest_untouched_until_log_out(site):
    admin, kid = await Visitor.staff(site), await Visitor.guest(site, "Kid")
    code = await kid.table(["human", "smart"])
    guest_id = owner_id(site, code, 0)
    await kid.post("/admin/login/", data={"username": admin.username, "password": "wrong"})
    assert await has_game(kid, code)

    await kid.post("/admin/login/", data={"username": admin.username, "password": PASSWORD})
    assert (await kid.get("/admin/")).status_code == 200
    assert (await has_game(kid, code), owner_id(site, code, 0)) == (False, guest_id)
    admins_socket = await kid.connect(code)
    await kid.post("/admin/logout/")
    assert await until(lambda: admins_socket.socket.close_code) == 4401
    assert (await kid.connect(code)).state["seats"][0]["name"] == "Kid"
    assert (await has_game(kid, code), await has_game(admin, code)) == (True, False)


@pytest.mark.parametrize("bring", ["yes", "no"])
async def test_signing_in_asks_whether_to_bring_the_guests_games(site, bring):
    mum, kid = await Visitor(site).register("Mum"), await Visitor.guest(site, "Kid")
    assert "Was that you?" not in (await kid.get("/sign-in")).text
    code = await kid.table(["human", "smart"])
    assert "1 game played as <bdi>Kid</bdi>. Was that you?" in (await kid.get("/sign-in")).text
    await kid.sign_in(mum.username, bring_games=bring)
    assert await has_game(mum, code) == (bring == "yes")
    await kid.post("/sign-out")
    assert await has_game(kid, code) == (bring == "no")


async def test_the_guest_is_back_when_the_account_above_them_is_deleted_elsewhere(site):
    mum, kid = await Visitor(site).register("Mum"), await Visitor.guest(site, "Kid")
    code = await kid.table(["human", "smart"])
    for _ in range(15):
        await kid.post("/sign-out")
        await kid.sign_in(mum.username)
    await mum.post("/account/delete", data={"password": PASSWORD})
    assert await has_game(kid, code)


@pytest.fixture
async def slow_passwords_site(tmp_path):
    """Forms that are sent together overlap while it waits, as they do while it really hashes."""
    waiting = """
import time
from django.contrib.auth import hashers
hashers.pbkdf2 = lambda *given, usual=hashers.pbkdf2, **how: time.sleep(0.2) or usual(*given, **how)
"""
    async with Site(tmp_path, command=patched(waiting)) as site:
        yield site
        assert site.take_log() == ""


async def test_a_form_sent_twice_at_once_is_no_error(slow_passwords_site):
    site = slow_passwords_site

    async def twice(visitor, path, **form):
        answers = await asyncio.gather(*(visitor.post(path, data=form) for _ in range(3)))
        assert all(answer.status_code < 500 for answer in answers)

    for number in range(3):
        rosa, phone = await Visitor(site).register("Rosa"), await Visitor.guest(site)
        code = await phone.table(["human", "smart"])
        await twice(phone, "/sign-in", username=rosa.username, password=PASSWORD, bring_games="yes")
        assert await has_game(rosa, code)
        await twice(rosa, "/account/delete", password=PASSWORD)
        assert owner_id(site, code, 0) is None
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        await twice(Visitor(site), "/register", name="A", username=f"twice{number}", **passwords)


async def test_a_form_of_someone_who_has_gone_does_not_act_on_the_guest_who_is_back(site):
    dad, kid = await Visitor(site).register("Dad"), await Visitor.guest(site, "Kid")
    code = await kid.table(["human", "smart"])
    await kid.sign_in(dad.username)
    hidden = dict(re.findall(r'name="(for_user)" value="(\d+)"', (await kid.get("/account")).text))
    answers = [await kid.post("/account/delete", data={"password": PASSWORD}) for _ in range(2)]
    answers.append(await kid.post("/account", data={"name": "Dad", **hidden}))
    assert [answer.status_code for answer in answers] == [302, 403, 403]
    assert (await kid.connect(code)).state["seats"][0]["name"] == "Kid"


async def test_someone_else_can_sign_in_where_a_guest_is_banned_without_losing_the_guest(site):
    admin, kid = await Visitor.staff(site), await Visitor.guest(site, "Kid")
    code = (await seated([kid], "smart"))[0].code
    guest = {"_selected_action": owner_id(site, code, 0)}
    await admin.post("/admin/accounts/user/", data={"action": "ban", **guest})
    await kid.sign_in(admin.username, bring_games="yes")
    await kid.post("/admin/accounts/user/", data={"action": "lift_ban", **guest})
    await kid.post("/sign-out")
    assert await has_game(kid, code)

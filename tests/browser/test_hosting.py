"""A host with no terminal: from an empty folder to a shared site that is looked after."""

import asyncio
import re
from urllib.parse import urlsplit

import pytest
import trustme
from playwright.async_api import expect

from tests.support import axe
from tests.support.browser import DESKTOP, NO_PIXELS, PASSWORD, PHONE, Person, launch
from tests.support.mail_server import mail_server
from tests.support.short_rounds import FOR_TWO, dealing
from tests.support.tunnel_programs import APPROVAL, FUNNEL

QUICK_RETRIES = "from game.server.tunnels import tunnel; tunnel.RETRY_A_STEP_SECONDS = 0.2"


@pytest.fixture
async def browser(playwright, tunnels):
    """One that finds the tunnel's address, with https, at the stand-in on loopback."""
    host = urlsplit(FUNNEL).hostname
    certificate = trustme.CA().issue_cert(host).private_key_and_cert_chain_pem
    certificate.write_to_path(tunnels.folder / "certificate.pem")
    names = f"--host-resolver-rules=MAP {host} 127.0.0.1:{tunnels.port}"
    started = await launch(playwright, NO_PIXELS, names, "--ignore-certificate-errors", whole=False)
    yield started
    await started.close()


async def set_up(host: Person, tunnels):
    page, step = host.page, host.page.locator("[aria-current=step]")
    install = tunnels.uninstall()
    await page.goto(host.site.setup_link)
    await host.fill(name="Rosa", username="rosa", password1=PASSWORD, password2=PASSWORD)
    await host.press("Make me the admin")
    await page.get_by_role("button", name="People I know").click()
    await page.get_by_role("button", name="Far away").click()

    await expect(step).to_contain_text("Install Tailscale")
    tunnels.behave("signed out")
    install()
    await expect(step).to_contain_text("Sign in to Tailscale")
    tunnels.behave("not operator")
    await expect(step).to_contain_text("--operator")
    tunnels.behave("unapproved")
    await expect(step.get_by_role("link")).to_have_attribute("href", APPROVAL)
    await axe.check(host)
    tunnels.behave("working")
    await expect(page.get_by_label("The link", exact=True)).to_have_value(FUNNEL)
    await expect(page.get_by_role("img", name="QR code of the link")).to_be_visible()
    await tunnels.wait_until_it_forwards()
    await host.press("Go there with my games")
    await expect(page).to_have_url(f"{FUNNEL}/")


async def play_a_game(host: Person, grandma: Person):
    await host.press("Play with friends")
    await host.open_every_section()
    await host.page.locator("[name=first][value=host]").check()
    await host.press("Open a table")
    link = await host.page.get_by_label("Link to this table").input_value()
    assert link.startswith(FUNNEL)
    await grandma.take_a_seat(link, "Grandma")
    await host.press("Deal to 2 players")
    await asyncio.gather(host.play_round(), grandma.play_round())


async def send_a_test_mail(host: Person, mail):
    await host.page.get_by_text("The mail server", exact=True).click()
    await host.fill(mail_host="127.0.0.1", mail_port=str(mail.port), mail_username="cards")
    await host.fill(mail_password="mail secret")
    await host.page.get_by_label("Send a test to").fill("rosa@example.org")
    await host.press("Send a test")
    await expect(host.page.get_by_text("A test is on its way")).to_be_visible()
    assert [message["To"] for message in mail.inbox] == ["rosa@example.org"]


async def restore_a_download(host: Person, grandma: Person):
    page = host.page
    async with page.expect_download() as download:
        await host.press("Download a backup")
    await grandma.page.goto(f"{FUNNEL}/account")
    await grandma.fill(name="Mistake")
    await grandma.press("Save")

    await page.get_by_text("Restore a backup").click()
    await host.choose("A file that I upload")
    await page.get_by_label("The backup’s file").set_input_files(
        await (await download.value).path()
    )
    await host.fill(password="not it")
    await host.press("Restore it")
    await expect(page.get_by_text("That is not your password.")).to_be_visible()
    await axe.check(host)
    await host.fill(password=PASSWORD)
    # A restore closes every socket, and a reload for that would lose the page that comes next.
    async with page.expect_request(lambda r: r.is_navigation_request(), timeout=60_000) as first:
        await host.press("Restore it")
    assert (await first.value).url.endswith("?restored")
    await expect(page.get_by_text("The backup is restored.")).to_be_visible()
    await grandma.page.goto(f"{FUNNEL}/account")
    await expect(grandma.page.get_by_label("Your name")).to_have_value("Grandma")


async def recover_a_lost_phone(host: Person, old: Person, new: Person):
    await host.press("People")
    await host.page.get_by_role("link", name="Grandma").click()
    await host.press("Lost their phone")
    await host.press("Sign out and make a link")
    await new.page.goto(await host.page.locator("input[readonly]").input_value())
    await new.press("Continue here")
    await new.press("History")
    await expect(new.page.locator(".past-games")).to_contain_text("Rosa")
    await old.page.goto(f"{FUNNEL}/history")
    await expect(old.page).to_have_url(re.compile("/sign-in"))


@pytest.mark.timeout(360)
async def test_from_an_empty_folder_to_a_shared_site_that_is_looked_after(
    arrive, tunnels, tmp_path
):
    with mail_server(tmp_path, "mail secret") as mail:
        options = {"command": dealing(FOR_TWO, QUICK_RETRIES), "SSL_CERT_FILE": mail.authority}
        async with tunnels.site(from_scratch=True, **options) as site:
            host, grandma = await arrive(site, DESKTOP), await arrive(site, PHONE)
            await host.play_the_computer()
            first_game = urlsplit(host.page.url).path
            await set_up(host, tunnels)
            await expect(host.page.locator(f'a[href="{first_game}"]').first).to_be_attached()
            await expect(host.page.get_by_text("play someone now")).to_have_count(0)

            await play_a_game(host, grandma)
            await host.page.goto(f"{FUNNEL}/admin/")
            await host.page.get_by_role("navigation").get_by_role("link", name="Hosting").click()
            await send_a_test_mail(host, mail)
            await restore_a_download(host, grandma)
            await recover_a_lost_phone(host, grandma, await arrive(site, PHONE))

            # Someone at the old address is carried over, even by the page that follows a form.
            newcomer = await arrive(site, PHONE)
            await newcomer.play_the_computer()
            assert newcomer.page.url.startswith(f"{FUNNEL}/t/")
            assert site.take_log() == ""

"""The pictures that ship with the site: its icons, and the preview of a link to it."""

from tests.support.browser import Person
from tests.support.screenshots.camera import PICTURES_LOADED
from tests.support.site import ROOT


async def home_screen_icons(browser):
    """With a margin, since a phone may cut the icon to a circle."""
    page = await browser.new_page()
    icon = (ROOT / "frontend/public/icon.svg").read_text()
    await page.set_content(f'<body style="margin: 14vw; background: #14573f">{icon}')
    for size in (180, 192, 512):
        await page.set_viewport_size({"width": size, "height": size})
        await page.screenshot(path=ROOT / f"frontend/public/icon-{size}.png")


async def link_preview(site, browser):
    person = await Person.arrive(
        browser, site, viewport={"width": 720, "height": 900}, device_scale_factor=5 / 3
    )
    await person.page.goto("/")
    await person.page.evaluate("document.fonts.ready.then(() => true)")
    await person.page.locator(".site-bar").evaluate("link => link.style.visibility = 'hidden'")
    await person.page.locator(".start, .more-ways").evaluate_all("all => all.map(e => e.remove())")
    await person.page.evaluate(PICTURES_LOADED)
    hero = await person.page.locator(".hero").bounding_box()
    clip = {"x": 0, "y": hero["y"] + (hero["height"] - 378) / 2, "width": 720, "height": 378}
    await person.page.screenshot(path=ROOT / "frontend/public/preview.png", clip=clip)

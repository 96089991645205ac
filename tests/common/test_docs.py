"""The manual's links, and the buttons that it names."""

import re

import pytest

from scripts import catalog
from tests.support.site import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
PARTS_OF_SENTENCES = {"play someone now", "Add to Home Screen", "List it in the lobby"}


def name(page):
    return page.relative_to(ROOT).as_posix()


def links(page):
    """Each as a file and an anchor. Links to other sites are left out."""
    found = re.findall(r'(?:\]\(|src=")([^)":]+)[)"]', page.read_text("utf-8"))
    parts = (link.partition("#") for link in found)
    return [((page.parent / path).resolve() if path else page, anchor) for path, _, anchor in parts]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_leads_somewhere(page):
    broken = [
        (file, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) - {file for file, _ in links(PAGES[0])} == set()


def test_every_button_that_the_players_pages_name_is_on_the_site():
    """Those pages use bold for buttons, and "Menu, Settings" for one inside another."""
    labels = {str(each.id).replace("’", "'") for each in catalog.collect()}
    text = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/players/*.md"))
    named = {part for bold in re.findall(r"\*\*(.+?)\*\*", text) for part in bold.split(", ")}
    assert len(named) > 40
    assert named - labels == PARTS_OF_SENTENCES
    assert all(any(part in label for label in labels) for part in PARTS_OF_SENTENCES)

import pytest

from game.common import limits
from tests.support.site import Site
from tests.support.visitor import Visitor


def texts(frame):
    return [line["text"] for line in frame["lines"]]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("<b>hi</b> & 'you'", "<b>hi</b> & 'you'"),
        ("  Zoe\u0308 \n مرحبا 👨‍👩‍👧 ", "Zoë مرحبا 👨‍👩‍👧"),
        ("\u202eevil", "evil"),
        ("x" * 280, "x" * 280),
    ],
)
async def test_a_message_stays_text_and_raises_no_version(site, typed, shown):
    host, friend = await site.game(["human", "human"])
    assert (await friend.do("chat", text=typed))["version"] == host.state["version"]
    assert texts(await host.until_told("chat")) == [shown]
    later = await (await site.connect(host.code)).until_told("chat")
    assert (texts(later), later["earlier"], host.latest("chat")["earlier"]) == (
        [shown],
        True,
        False,
    )


@pytest.mark.parametrize(
    ("typed", "reason"), [("a\0b", "control"), (" \u200b ", "Type a message"), ("x" * 281, "280")]
)
async def test_a_bad_message_is_refused_with_the_reason(site, typed, reason):
    (host,) = await site.game(["human", "smart"])
    assert reason in (await host.ask("chat", text=typed))["message"]


async def test_a_message_sent_again_is_said_once(site):
    (host,) = await site.game(["human", "smart"])
    for text, id in (("Hello", "a"), ("Hello", "a"), ("Bye", "b")):
        await host.do("chat", text=text, id=id)
    assert texts(host.latest("chat")) == ["Hello", "Bye"]


async def test_six_relatives_on_one_network_hit_no_limit_and_a_pest_does(tmp_path):
    async with Site(tmp_path, KINGS_CORNER_RATE_LIMITS="on") as site:
        family = [await Visitor.guest(site, f"Relative {number}") for number in range(6)]
        code = await family[0].table(["human"] * 6)
        for relative in family:
            await relative.register("Relative")
            player = await relative.connect(code)
            await player.do("sit")
            for _ in range(5):
                await player.do("chat", text="Hello!")
        answers = [await player.ask("chat", text="Spam") for _ in range(limits.CHAT.most + 1)]
        assert answers[-1]["code"] == "rate_limited"

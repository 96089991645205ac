"""A real touch, which Chromium turns into taps and flings as it does a finger's."""

from tests.support.browser import middle


class Finger:
    @classmethod
    async def on(cls, person, name):
        finger = cls()
        finger.session = await person.page.context.new_cdp_session(person.page)
        finger.x, finger.y = await middle(person.page.get_by_role("button", name=name))
        await finger.send("touchStart", {"x": finger.x, "y": finger.y})
        return finger

    async def send(self, kind, *points):
        await self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def move_to(self, x, y):
        for step in range(1, 6):
            point = {"x": self.x + (x - self.x) * step / 5, "y": self.y + (y - self.y) * step / 5}
            await self.send("touchMove", point)
        self.x, self.y = x, y

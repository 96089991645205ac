"""Checks a page against WCAG with axe-core."""

from tests.support.site import ROOT

AXE = ROOT / "frontend/node_modules/axe-core/axe.min.js"
RUN = """async () => {
  const options = { rules: { "target-size": { enabled: true } }, preload: false };
  const { violations } = await axe.run(document, options);
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""


async def check(person):
    await person.page.evaluate(AXE.read_text())
    assert await person.page.evaluate(RUN) == [], person.page.url

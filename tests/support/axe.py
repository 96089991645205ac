"""Checks a page against WCAG with axe-core."""

from tests.support.site import ROOT

AXE = ROOT / "frontend/node_modules/axe-core/axe.min.js"
RUN = """async () => {
  const options = { rules: { "target-size": { enabled: true } }, preload: false };
  const { violations } = await axe.run(document, { ...options, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""


async def check(person):
    if not await person.page.evaluate("'axe' in window"):
        await person.page.evaluate(AXE.read_text())
    violations = await person.page.evaluate(RUN)
    assert violations == [], (person.page.url, violations)

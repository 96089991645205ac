// Lists the controls that are cut off, cut their own words short, or lie on one another.
// Only the dialog is looked at, if one is open. A person's name may end in an ellipsis.
() => {
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const controls = [...scope.querySelectorAll("a, button, input, select, textarea, summary, label")]
    .filter((each) => each.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
    .filter((each) => !each.closest(".unseen, #game-alerts") && each.getClientRects().length);
  const name = (each) => (each.ariaLabel || each.textContent || each.name).replace(/\s+/g, " ").trim().slice(0, 40);
  const ancestors = (each) => (each && each !== document.body ? [each, ...ancestors(each.parentElement)] : []);
  const overflow = (each, axis) => getComputedStyle(each)[`overflow${axis}`];
  const scrolls = (each, axis) => /auto|scroll/.test(overflow(each, axis));
  const EDGES = { X: ["left", "right"], Y: ["top", "bottom"] };
  const sticksOut = (inner, outer, axis, leeway) => {
    const [from, to] = EDGES[axis];
    return inner[from] < outer[from] - leeway || inner[to] > outer[to] + leeway;
  };
  const common = (a, b) => ({
    left: Math.max(a.left, b.left), right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
  });

  /** Whether part of the box can't be seen, however the page and its lists are scrolled. */
  function isCutOff(box, element, axis, leeway) {
    for (const each of ancestors(element)) {
      if (scrolls(each, axis)) return false;
      const clips = overflow(each, axis) !== "visible";
      if (clips && sticksOut(box, each.getBoundingClientRect(), axis, leeway)) return true;
      if (each === scope) break;
    }
    const pageScrolls = axis === "Y" && scope === document.body;
    return !pageScrolls && sticksOut(box, new DOMRect(0, 0, innerWidth, innerHeight), axis, leeway);
  }

  function cutsItsWords(control) {
    if (control.matches("select")) {
      const [style, pen] = [getComputedStyle(control), new OffscreenCanvas(1, 1).getContext("2d")];
      pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
      const room = control.clientWidth - Number.parseFloat(style.paddingLeft) - 20;
      return pen.measureText(control.selectedOptions[0]?.text ?? "").width > room;
    }
    const texts = document.createTreeWalker(control, NodeFilter.SHOW_TEXT);
    for (const range = new Range(); texts.nextNode(); ) {
      const parent = texts.currentNode.parentElement;
      if (!texts.currentNode.data.trim() || parent.closest("bdi, svg, .unseen, .news")) continue;
      range.selectNode(texts.currentNode);
      for (const line of range.getClientRects())
        if (line.width && (sticksOut(line, control.getBoundingClientRect(), "X", 1) || isCutOff(line, parent, "X", 1)))
          return true;
    }
    return false;
  }

  /** The parts of it that are not scrolled out of a list. A link may run over several lines. */
  const shownParts = (control) =>
    [...control.getClientRects()].map((part) =>
      ancestors(control.parentElement)
        .filter((each) => scrolls(each, "Y"))
        .reduce((shown, list) => common(shown, list.getBoundingClientRect()), part));

  const faults = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  const parts = controls.map(shownParts);
  for (const [index, control] of controls.entries()) {
    const box = control.getBoundingClientRect();
    if (["X", "Y"].some((axis) => isCutOff(box, control.parentElement, axis, 1))) faults.push(`cut off: ${name(control)}`);
    if (cutsItsWords(control)) faults.push(`words cut: ${name(control)}`);
    for (const [at, other] of controls.entries()) {
      const overlaps = (a) => parts[at].map((b) => common(a, b)).some((c) => c.right - c.left > 2 && c.bottom - c.top > 2);
      if (at > index && !control.contains(other) && parts[index].some(overlaps))
        faults.push(`${name(control)} overlaps ${name(other)}`);
    }
  }
  return faults;
}

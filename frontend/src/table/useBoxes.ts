import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Box } from "./layout";

export type Boxes = Partial<Record<string, Box>>;

/** Where CSS has put each `data-box` element inside `root`, measured again as things move. */
export function useBoxes(root: RefObject<HTMLElement | null>): Boxes {
  const [measured, setMeasured] = useState("{}");

  function measure() {
    const origin = root.current?.getBoundingClientRect();
    if (!origin) return;
    const boxes: Boxes = {};
    for (const element of marked(root)) {
      const { x, y, width, height } = element.getBoundingClientRect();
      boxes[element.dataset.box ?? ""] = { x: x - origin.x, y: y - origin.y, width, height };
    }
    // As text, so that an unchanged layout causes no render.
    setMeasured(JSON.stringify(boxes));
  }

  useLayoutEffect(measure);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    for (const element of [root.current, ...marked(root)]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return JSON.parse(measured);
}

function marked(root: RefObject<HTMLElement | null>): HTMLElement[] {
  return [...(root.current?.querySelectorAll<HTMLElement>("[data-box]") ?? [])];
}

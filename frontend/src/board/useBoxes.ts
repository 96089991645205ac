import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Box } from "./layout";

export type Boxes = Partial<Record<string, Box>>;

/** Where CSS has put each `data-box` element inside `root`, measured again when any is resized. */
export function useBoxes(root: RefObject<HTMLElement | null>): Boxes {
  const [boxes, setBoxes] = useState<Boxes>({});
  useLayoutEffect(() => {
    const table = root.current as HTMLElement;
    const marked = [...table.querySelectorAll<HTMLElement>("[data-box]")];
    const observer = new ResizeObserver(() => {
      const origin = table.getBoundingClientRect();
      const measured = marked.map((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return [element.dataset.box, { x: x - origin.x, y: y - origin.y, width, height }];
      });
      // New boxes can change the hand's rows, and an observer must not resize what it observes.
      setTimeout(() => setBoxes(Object.fromEntries(measured)));
    });
    for (const element of [table, ...marked]) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return boxes;
}

import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";

const MOST_OF_IT = 0.9;

/** Whether nearly all of the element is on the screen, in a tab that is showing. */
export function useIsInView(element: RefObject<Element | null>): boolean {
  const [isOnScreen, setOnScreen] = useState(false);
  const [isHidden, setHidden] = useState(document.hidden);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (changes) => setOnScreen((changes.at(-1)?.intersectionRatio ?? 0) >= MOST_OF_IT),
      { threshold: MOST_OF_IT },
    );
    const noteVisibility = () => setHidden(document.hidden);
    if (element.current) observer.observe(element.current);
    document.addEventListener("visibilitychange", noteVisibility);
    return () => {
      observer.disconnect();
      document.removeEventListener("visibilitychange", noteVisibility);
    };
  }, []);
  return isOnScreen && !isHidden;
}

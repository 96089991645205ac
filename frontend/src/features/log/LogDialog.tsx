import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Dialog } from "../../ui/Dialog";
import { Turns } from "./Turns";

/** The round so far, a turn at a time. */
export function LogDialog({ state }: { state: State }) {
  const { history, closeOverlay } = useSession();
  const scroller = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    // The dialog has no height until it has opened.
    requestAnimationFrame(() => scroller.current?.scrollTo(0, scroller.current.scrollHeight));
  }, []);
  return (
    <Dialog title={t("This round’s plays")} class="log" onClose={closeOverlay}>
      <ol class="scrolls" ref={scroller} tabindex={0} aria-label={t("Turns")}>
        <Turns state={state} events={history.value} />
      </ol>
    </Dialog>
  );
}

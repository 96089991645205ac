import { mdiClose } from "@mdi/js";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../i18n/translate";
import { isRoundOver } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { IconButton } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { ChatPanel } from "./ChatPanel";

/** The screens that `styles/table-layout.css` lays out as a tablet or a desktop. */
const LARGE_SCREEN =
  "(orientation: portrait) and (min-width: 43.75em) and (min-height: 56.25em)," +
  "(orientation: landscape) and (min-width: 56em) and (min-height: 31.25em)";

/** The open chat: beside the game if there is room, so that play goes on, or else a dialog. */
export function ChatOverlay({ state }: { state: State }) {
  const { closeOverlay } = useSession();
  // After a round the score is a dialog, and only another dialog can be opened above it.
  const [wasOpenedAfterARound] = useState(isRoundOver(state));
  const isAboveTheScore = wasOpenedAfterARound && isRoundOver(state);
  if (useIsLargeScreen() && !isAboveTheScore) return <ChatBesideTheGame state={state} />;
  return (
    <Dialog title={t("Chat")} class="chat-dialog" onClose={closeOverlay}>
      <ChatPanel state={state} onReaction={closeOverlay} />
    </Dialog>
  );
}

function ChatBesideTheGame({ state }: { state: State }) {
  const { closeOverlay } = useSession();
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const first = ["[autofocus]", ".lines"].map((each) => panel.current?.querySelector(each));
    (first.find(Boolean) as HTMLElement | undefined)?.focus();
  }, []);
  useEffect(() => {
    if (isRoundOver(state)) closeOverlay();
  }, [state.phase]);
  function keepKeysFromTheTable(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === "Escape") closeOverlay();
  }
  return (
    <section
      ref={panel}
      class="chat-beside"
      aria-label={t("Chat")}
      onKeyDown={keepKeysFromTheTable}
    >
      <h2>{t("Chat")}</h2>
      <IconButton icon={mdiClose} class="close" label={t("Close")} onClick={closeOverlay} />
      <ChatPanel state={state} />
    </section>
  );
}

function useIsLargeScreen(): boolean {
  const [query] = useState(() => matchMedia(LARGE_SCREEN));
  const [matches, setMatches] = useState(query.matches);
  useEffect(() => {
    const update = () => setMatches(query.matches);
    query.addEventListener("change", update);
    return () => query.removeEventListener("change", update);
  }, []);
  return matches;
}

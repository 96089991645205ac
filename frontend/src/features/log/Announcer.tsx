import { effect, signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { t } from "../../i18n/translate";
import { turnBeganFor } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { eventSentence } from "../../text/events";
import { turnAnnouncement } from "../../text/turn";

const MOST_ANNOUNCEMENTS_KEPT = 40;

interface Announcement {
  key: string;
  text: string;
}

function announcementsFor(state: State): Announcement[] {
  const texts = state.events.map((event) => eventSentence(state, event));
  if (turnBeganFor(state)) texts.push(turnAnnouncement(state));
  return texts.map((text, index) => ({ key: `${state.version}:${index}`, text }));
}

/** Tells a screen reader of every play, in order. */
export function Announcer() {
  const { confirmed, overlay } = useSession();
  const all = useMemo(() => signal<Announcement[]>([]), []);
  // A signal effect sees every state. Rendering may skip one when two arrive together.
  useLayoutEffect(
    () =>
      effect(() => {
        const state = confirmed.value;
        if (!state?.events.length) return;
        all.value = [...all.peek(), ...announcementsFor(state)].slice(-MOST_ANNOUNCEMENTS_KEPT);
      }),
    [],
  );

  const [shown, setShown] = useState(all.value);
  // Screen readers ignore everything outside an open dialog, so wait until it has closed.
  useEffect(() => {
    if (!overlay.value) setShown(all.value);
  }, [all.value, overlay.value]);
  return (
    <div class="unseen" role="log" aria-label={t("Plays as they happen")}>
      {shown.map(({ key, text }) => (
        <p key={key}>{text}</p>
      ))}
    </div>
  );
}

import { computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { settings } from "../../device/settings";
import { onStoredChange, readStored, writeStored } from "../../device/storage";
import type { ChatFrame, LineFrame } from "../../protocol/generated";
import type { TablePage } from "../../protocol/pages";
import { hasOtherPeople } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import type { Session } from "../../session/session";

const MUTED_KEY = "kings-corner-muted";
/** As many as `game/views/api/tables.py` takes. */
const MOST_MUTED = 100;
const BUBBLE_MS = 5000;

export type ChatStore = ReturnType<typeof createChatStore>;

/** The table's messages, which of them have been read, and whom this device has muted. */
export function createChatStore(session: Session, { readLine, user }: TablePage) {
  const received = signal<LineFrame[]>([]);
  const latestId = signal(0);

  const muted = signal(readStored<number[]>(MUTED_KEY, []));
  onStoredChange(MUTED_KEY, () => {
    muted.value = readStored<number[]>(MUTED_KEY, []);
  });
  const readUpTo = signal(readLine ?? 0);
  /** What has been typed and not sent. It outlasts the box, which closes and moves at the deal. */
  const draft = signal("");

  const isOwnLine = (state: State, line: LineFrame) =>
    line.author === user || state.yours.includes(line.seat ?? -1);

  const lines = computed(() =>
    settings.value.chat ? received.value.filter(({ author }) => !muted.value.includes(author)) : [],
  );

  /** The newest line, for a few seconds. */
  const justSaid = computed(() => lines.value.find(({ id }) => id === latestId.value));

  /** The people who are muted, by the names they have at this table. */
  const mutedHere = computed(
    () =>
      new Map(
        received.value
          .filter(({ author }) => muted.value.includes(author))
          .map((line) => [line.author, line.name]),
      ),
  );

  function receive({ lines: next, earlier }: ChatFrame): void {
    const [newest, known] = [next.at(-1)?.id ?? 0, received.value.at(-1)?.id ?? 0];
    received.value = next;
    // To someone who has only just come, what was said before is not news.
    if (earlier && !known && readLine === null) readUpTo.value = newest;
    if (earlier || newest <= known) return;
    latestId.value = newest;
    setTimeout(() => {
      if (latestId.value === newest) latestId.value = 0;
    }, BUBBLE_MS);
  }

  const unread = (state: State) =>
    lines.value.filter(
      (line) => line.id > readUpTo.value && line.nudged === null && !isOwnLine(state, line),
    );

  /** The newest of the others' lines that is read or hidden, with none unread before it. */
  function lastLineDealtWith(state: State): number {
    const others = received.value.filter((line) => !isOwnLine(state, line));
    return unread(state).length ? readUpTo.value : (others.at(-1)?.id ?? 0);
  }

  function toggleMute(author: number): void {
    const others = muted.value.filter((each) => each !== author);
    muted.value =
      others.length < muted.value.length ? others : [...others, author].slice(-MOST_MUTED);
    writeStored(MUTED_KEY, muted.value);
  }

  /**
   * Whether to offer chat: it is switched on, and there is something to read or someone to talk to.
   */
  const isAvailable = (state: State) =>
    settings.value.chat && (lines.value.length > 0 || hasOtherPeople(state));

  session.onFrame((frame) => {
    if (frame.type === "chat") receive(frame);
    // Someone who was typing in the waiting room types on, and not into the table's shortcuts.
    const isFirstDeal =
      frame.type === "state" && frame.round === 1 && frame.events[0]?.type === "deal";
    if (isFirstDeal && draft.value) session.openOverlay("chat");
  });
  return {
    lines,
    justSaid,
    readUpTo,
    draft,
    isOwnLine,
    unread,
    lastLineDealtWith,
    muted,
    mutedHere,
    toggleMute,
    isAvailable,
  };
}

export const ChatContext = createContext<ChatStore | null>(null);

export const useChat = () => useContext(ChatContext) as ChatStore;

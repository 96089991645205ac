import { computed, signal } from "@preact/signals";
import type { ChatFrame, LineFrame } from "../protocol/generated";
import { settings } from "../table/settings";
import { keep, recall } from "../ui/storage";

const MUTED_KEY = "kings-corner-muted";
const BUBBLE_MS = 5000;

const received = signal<LineFrame[]>([]);
const latestId = signal(0);

export const muted = signal(recall<number[]>(MUTED_KEY, []));
export const readUpTo = signal(0);

export const lines = computed(() =>
  settings.value.chat ? received.value.filter(({ author }) => !muted.value.includes(author)) : [],
);

/** The newest line, for a few seconds. */
export const justSaid = computed(() => lines.value.find(({ id }) => id === latestId.value));

/** The people who are muted, by the names they have at this table. */
export const mutedHere = computed(
  () =>
    new Map(
      received.value
        .filter(({ author }) => muted.value.includes(author))
        .map((line) => [line.author, line.name]),
    ),
);

export function hearChat({ lines: next, earlier }: ChatFrame): void {
  const [newest, known] = [next.at(-1)?.id ?? 0, received.value.at(-1)?.id ?? 0];
  received.value = next;
  if (earlier && !known) readUpTo.value = newest;
  if (earlier || newest <= known) return;
  latestId.value = newest;
  setTimeout(() => {
    if (latestId.value === newest) latestId.value = 0;
  }, BUBBLE_MS);
}

export function toggleMute(author: number): void {
  const others = muted.value.filter((each) => each !== author);
  muted.value = others.length < muted.value.length ? others : [...others, author];
  keep(MUTED_KEY, muted.value);
}

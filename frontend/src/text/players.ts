import { isolate } from "../i18n/format";
import { andList } from "../i18n/lists";
import { t, tp } from "../i18n/translate";
import type { SeatFrame } from "../protocol/generated";
import { isYou } from "../protocol/selectors";
import type { Level, State } from "../protocol/types";

/** A seat's name, ready to go into a sentence. */
export const nameOf = (state: State, seat: number | null) =>
  isolate(state.seats[seat ?? -1]?.name ?? t("the host"));

/** "Ann, you and Sam". For one seat alone, write separate sentences for "you" and for a name. */
export function namesOf(state: State, seats: number[], role: "subject" | "object"): string {
  const you =
    role === "subject"
      ? tp("subject, in a list of names", "you")
      : tp("object, in a list of names", "you");
  return andList(seats.map((seat) => (isYou(state, seat) ? you : nameOf(state, seat))));
}

/** From the weakest to the strongest. */
export const levelTitles = (): Record<Level, string> => ({
  easy: t("Easy"),
  smart: t("Smart"),
  clever: t("Clever"),
  sharp: t("Sharp"),
  wily: t("Wily"),
  expert: t("Expert"),
});

/** How well a computer plays, or that a program is playing, or "" for a person's seat. */
export function levelOf(seat: SeatFrame): string {
  if (seat.kind === "human" || seat.stand_in) return seat.bot ? t("Bot") : "";
  return levelTitles()[seat.kind];
}

/** What goes on around the game: who is here, who asks for a seat, and the server's time. */

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { CompanyFrame } from "../protocol/generated";
import { type Frame, isPerson, type State } from "../table/types";
import { hearChat } from "./chat";

export const company = signal<CompanyFrame | null>(null);
export const siteNotice = signal("");

// A phone's own clock can be minutes out.
let serverAhead = 0;

export function hearCompany(frame: Frame): void {
  if (frame.type === "company") company.value = frame;
  if (frame.type === "chat") hearChat(frame);
  if (frame.type === "notice") siteNotice.value = frame.text;
  if (frame.type === "pong") serverAhead = Date.parse(frame.now) - Date.now();
}

export const serverNow = () => new Date(Date.now() + serverAhead).toISOString();

/** Seconds from one of the server's moments to now, negative until it comes. It keeps counting. */
export function useSecondsSince(moment: string | undefined): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (!moment) return;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 500);
    return () => clearInterval(timer);
  }, [moment]);
  return moment ? (Date.now() + serverAhead - Date.parse(moment)) / 1000 : 0;
}

export function isAway(state: State, number: number): boolean {
  const seat = state.seats[number];
  if (!seat || !isPerson(seat) || state.yours.includes(number)) return false;
  return !!company.value && !company.value.present.includes(number);
}

/** Why a person is not playing their own seat just now, if they are not. */
export function whereabouts(state: State, number: number): string {
  if (state.seats[number]?.stand_in) return "Smart plays";
  return isAway(state, number) ? "away" : "";
}

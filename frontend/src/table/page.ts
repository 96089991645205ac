import type { State } from "./types";

export interface Lesson {
  number: number;
  count: number;
  title: string;
  steps: string[];
  moral: string;
}

export interface Puzzle {
  number: number;
  next: number;
  grade: string;
  day: number;
  isDaily: boolean;
}

/** What the server wrote into the page. Only a table's page has all of it. */
interface Page {
  socket?: string;
  lesson?: Lesson;
  puzzle?: Puzzle;
  notice?: string;
  replay?: { rounds: string[]; seat: number | null; steps: Partial<State>[] };
  code: string;
  firstCode: string;
  commitment: string;
  name: string;
  invite: { site: string; url: string; reach: "computer" | "network" | "internet" };
}

export const page: Page = JSON.parse(document.getElementById("page")?.textContent ?? "");

/** A lesson or a puzzle, which has no other players and is stored nowhere. */
export const isPractice = !!(page.lesson || page.puzzle);

export const csrfToken = () =>
  document.cookie.match(/(?:^|; )kings_corner_csrf=([^;]*)/)?.[1] ?? "";

/** Makes this browser a guest, if it is nobody yet. Resolves to the reason if that is refused. */
export async function becomeGuest(): Promise<string | null> {
  try {
    const response = await fetch("/api/session", {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: "{}",
    });
    return response.ok ? null : (await response.json()).message;
  } catch {
    return "The site can't be reached. Try again in a moment.";
  }
}

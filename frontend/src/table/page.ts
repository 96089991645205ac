import type { State } from "./types";

export interface Lesson {
  number: number;
  count: number;
  title: string;
  steps: string[];
  moral: string;
}

/** What the server wrote into the page. A lesson's page and a replay's have only some of it. */
interface Page {
  socket?: string;
  lesson?: Lesson;
  replay?: { rounds: string[]; steps: Partial<State>[] };
  code: string;
  firstCode: string;
  commitment: string;
  name: string;
  invite: { site: string; url: string; reach: "computer" | "network" | "internet" };
}

export const page: Page = JSON.parse(document.getElementById("page")?.textContent ?? "");

/** Gives this browser's player a name. Resolves to the reason if that is refused. */
export async function giveName(name: string): Promise<string | null> {
  const token = document.cookie.match(/(?:^|; )kings_corner_csrf=([^;]*)/)?.[1] ?? "";
  try {
    const response = await fetch("/api/session", {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": token },
      body: JSON.stringify({ name }),
    });
    return response.ok ? null : (await response.json()).message;
  } catch {
    return "The site can't be reached. Try again in a moment.";
  }
}

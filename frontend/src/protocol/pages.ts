/** The JSON that the server writes into each page for its script. */

import type { Card } from "../cards/cards";
import type { Rules } from "./generated";
import type { State } from "./types";

interface InviteLink {
  site: string;
  url: string;
  reach: "computer" | "network" | "internet";
}

export interface TablePage {
  socket: string;
  code: string;
  /** The code of the group's first table, whose link leads on to each rematch. */
  firstCode: string;
  commitment: string;
  /** The viewer, as the `author` of a line of chat. */
  user: number | null;
  name: string;
  face: string;
  /** Those that a person can choose, with their names. */
  faces: Record<string, string>;
  invite: InviteLink;
  /** The last version that the player looked at, on any device. */
  seenVersion: number;
  /** The last chat line that they read. Null for someone with no seat. */
  readLine: number | null;
  push: PushState;
  /** The page of results, if this is a daily deal. */
  dailyUrl: string | null;
  /** These two are given only to the club's members. The second is a code. */
  club: { name: string; url: string; invited: string[] } | null;
  tournament: string | null;
  canBecomeClub: boolean;
}

export interface TelevisionPage {
  /** Of the group's current table. */
  code: string;
  firstCode: string;
  invite: InviteLink;
}

export interface PushState {
  /** Of this browser's subscription, if the server has one. */
  endpoint: string | null;
  /** This browser had one, which the server has since given up. */
  wasDropped: boolean;
  hasUser: boolean;
  /** Whether the site sends mail, and the user has not asked for it yet. */
  suggestsEmail: boolean;
}

export interface Lesson {
  number: number;
  /** The number of the lesson after this one. */
  next: number | null;
  course: "rules" | "strategy";
  /** These two are within the course. */
  place: number;
  count: number;
  title: string;
  steps: string[];
  moral: string;
}

export interface Puzzle {
  number: number;
  next: number;
  grade: "easy" | "medium" | "hard";
  /** As "2026-12-31". */
  today: string;
  isDaily: boolean;
}

export interface LessonPage {
  socket: string;
  lesson: Lesson;
}

export interface PuzzlePage {
  socket: string;
  puzzle: Puzzle;
  wasSolved: boolean;
  hasUser: boolean;
}

export interface TurnPage {
  socket: string;
  replayUrl: string;
  /** It was opened from the coach's page, which has more. */
  isPuzzle: boolean;
}

export interface ReplayPage {
  /** Empty in a shared replay, which does not lead to its table. */
  code: string;
  isMatchOver: boolean;
  invite: InviteLink;
  /** Each step holds only the fields that differ from the step before. */
  replay: { rounds: string[]; seat: number | null; yours: number[]; steps: Partial<State>[] };
}

export interface DealCheckPage {
  code: string;
  fairness: { commitment: string; nonces: string[]; secret: string };
  rules: Rules;
  names: string[];
  deals: { deck: Card[]; first: number; seats: number[]; fewerCards: number[] }[];
}

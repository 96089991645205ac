/** Short names for the generated types. */

import type { PlayCommand, Protocol, SeatFrame, StateFrame } from "./generated";

export type State = StateFrame;
export type Frame = Protocol["frame"];
export type Action = State["legal"][number];
export type GameEvent = State["events"][number];
export type Level = Exclude<SeatFrame["kind"], "human">;
export type PileName = PlayCommand["to"];

type WithoutId<Each> = Each extends unknown ? Omit<Each, "id"> : never;
export type Command = Protocol["command"];
/** A command before the transport has given it an id. */
export type CommandBody = WithoutId<Command>;

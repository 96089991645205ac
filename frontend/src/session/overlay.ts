import type { Play } from "../protocol/generated";

type Panel =
  "menu" | "settings" | "log" | "chat" | "players" | "claim" | "recap" | "scores" | "television";
type Confirmation = "newDeal" | "leave" | "endTurn" | "stop" | { standIn: number };
/** The plays that a joker could make. The player chooses what it stands for. */
type JokerPlays = Play[];
/** A person, and not a seat, which could change hands while the dialog is open. */
export type Stranger = { player: number; name: string };

/** The dialog that is open over the table. */
export type Overlay = Panel | Confirmation | { report: Stranger } | JokerPlays;

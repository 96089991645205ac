import { signal } from "@preact/signals";
import { type Card, colorName, fullName } from "../cards/cards";
import type { Move, Play } from "../protocol";
import { randomId } from "./connection";
import { connection, hint, state as latest, notice, type Selection, selection } from "./store";
import { type Action, isYourTurn, type PileName, pileOf, SIDES, type State } from "./types";
import { notYourTurn } from "./words";

/** Long enough to swallow a double tap, which would otherwise end two turns in a fast game. */
const END_TURN_REST_MS = 500;

export const endTurnResting = signal(false);
/** The plays to choose between, while the player is asked what a joker stands for. */
export const jokerChoices = signal<Play[] | null>(null);

let inFlight: string | null = null;

/** The legal actions that move what is selected. */
export function actionsOf(state: State, selected: Selection | null): (Play | Move)[] {
  if (!selected) return [];
  return "card" in selected
    ? state.legal.filter((a) => a.type === "play").filter((play) => play.card === selected.card)
    : state.legal.filter((a) => a.type === "move").filter((move) => move.from === selected.pile);
}

export function tapCard(state: State, card: Card): void {
  if (!mayAct(state)) return;
  const selected = selection.value;
  if (selected && "card" in selected && selected.card === card) tapSelected();
  else select({ card });
}

export function tapPile(state: State, to: PileName): void {
  if (!mayAct(state)) return;
  const selected = selection.value;
  if (!selected) {
    if (SIDES.includes(to) && pileOf(state, to).length) select({ pile: to });
    else notice.value = "Choose a card or a side pile first, then where it goes.";
  } else if ("pile" in selected && selected.pile === to) {
    tapSelected();
  } else {
    place(state, selected, to);
  }
}

function place(state: State, selected: Selection, to: PileName): void {
  const open = actionsOf(state, selected).filter((action) => action.to === to);
  const hinted = hint.value && "to" in hint.value && hint.value.to === to ? hint.value : null;
  const choices = distinctChoices(state, open);
  const action = hinted ?? open[0];
  const winsAnyway = state.last_card_wins && state.hand.length === 1;
  if (!hinted && !winsAnyway && choices.length > 1) {
    jokerChoices.value = choices;
  } else if (action) {
    select(null);
    act(state, action);
  } else if ("card" in selected) {
    // A move that looks illegal is sent too: the server knows the rules, and gives the reason.
    act(state, { type: "play", card: selected.card, to }, false);
  } else {
    act(state, { type: "move", from: selected.pile, to }, false);
  }
}

/** Two names for a joker that differ only in suit play the same, unless corners go by suit. */
function distinctChoices(state: State, actions: (Play | Move)[]): Play[] {
  const effect = state.rules.corners === "suit" ? fullName : colorName;
  const plays = actions.filter((action) => action.type === "play").toReversed();
  return [...new Map(plays.map((play) => [effect(play.as ?? play.card), play])).values()];
}

export function playJoker(state: State, play: Play): void {
  jokerChoices.value = null;
  select(null);
  act(state, play);
}

export function tapStock(state: State): void {
  if (!mayAct(state)) return;
  notice.value =
    state.rules.draw === "end" ? "You draw by ending your turn." : "You drew as your turn began.";
}

export async function endTurn(state: State): Promise<void> {
  if (endTurnResting.value || !mayAct(state)) return;
  endTurnResting.value = true;
  const rest = new Promise((resolve) => setTimeout(resolve, END_TURN_REST_MS));
  await Promise.all([act(state, { type: "end" }), rest]);
  endTurnResting.value = false;
}

/** Computers may play on while an Undo is on its way. It takes their plays back too, so try again. */
export async function undo(): Promise<void> {
  while (latest.value?.can_undo) {
    const answer = await act(latest.value, { type: "undo" });
    if (answer.type !== "error" || answer.code !== "stale" || latest.value.undo !== "free") return;
    notice.value = "";
  }
}

export async function askForHint(state: State): Promise<void> {
  if (!mayAct(state)) return;
  const answer = await connection.send({ type: "hint" });
  if (answer.type !== "hint") return;
  const { action } = answer;
  if (action.type === "end") select(null);
  else select(action.type === "play" ? { card: action.card } : { pile: action.from });
  hint.value = action;
  notice.value = answer.message;
}

/** A second tap puts the selection down, unless a hint made it and the player is following along. */
function tapSelected(): void {
  if (!hint.value) select(null);
}

function select(next: Selection | null): void {
  selection.value = next;
  hint.value = null;
  notice.value = "";
}

function mayAct(state: State): boolean {
  if (!isYourTurn(state)) notice.value = notYourTurn(state);
  return isYourTurn(state);
}

/** Quick plays chain onto the one before, so that none waits for an answer or goes stale. */
async function act(state: State, action: Action | { type: "undo" }, shouldLand = true) {
  const id = randomId();
  const basis = inFlight ? { after: inFlight } : { version: state.version };
  if (shouldLand) inFlight = id;
  const answer = await connection.send({ ...action, ...basis }, id);
  if (inFlight === id) inFlight = null;
  return answer;
}

/** What the player does. Taps, drags and keys all come through here, and share one selection. */

import { signal } from "@preact/signals";
import { colorName } from "../cards/cards";
import type { Move, Play } from "../protocol/generated";
import { randomId } from "../ui/random";
import type { Deed } from "./foresee";
import { settings } from "./settings";
import { play as playSound } from "./sound";
import {
  closeOverlay,
  connection,
  hint,
  inFlight,
  isCovered,
  notice,
  openOverlay,
  type Selection,
  selection,
  state as shown,
} from "./store";
import { isYourTurn, type PileName, pileOf, SIDES, type State } from "./types";
import { cardNamer, notYourTurn } from "./words";

/** Long enough to swallow a double tap, which would otherwise end two turns in a fast game. */
const END_TURN_REST_MS = 500;

export const endTurnResting = signal(false);

const nameOf = (source: Selection) => ("card" in source ? source.card : source.pile);

export const isSelected = (source: Selection) =>
  !!selection.value && nameOf(selection.value) === nameOf(source);

/** The legal actions that move what is selected. */
export function actionsOf(state: State, selected: Selection | null): (Play | Move)[] {
  if (!selected) return [];
  return "card" in selected
    ? state.legal.filter((a) => a.type === "play").filter((play) => play.card === selected.card)
    : state.legal.filter((a) => a.type === "move").filter((move) => move.from === selected.pile);
}

export const canPickUp = (state: State, source: Selection) =>
  "card" in source || (SIDES.includes(source.pile) && pileOf(state, source.pile).length > 0);

/** Clears a hint or a reason too, since it was about the last selection. */
export function select(next: Selection | null): void {
  selection.value = next;
  hint.value = null;
  notice.value = "";
}

export function tap(source: Selection): void {
  const state = stateOnTurn();
  if (!state) return;
  if (isSelected(source)) {
    // A hint selects the card it names, and someone following along will tap it.
    if (!hint.value) select(null);
  } else if (selection.value && "pile" in source) {
    place(selection.value, source.pile);
  } else if (canPickUp(state, source)) {
    select(source);
    if (!actionsOf(state, source).length) {
      notice.value =
        "card" in source
          ? `The ${colorName(source.card)} fits nowhere just now.`
          : "That pile can’t move just now.";
    }
  } else {
    notice.value = "Choose a card or a side pile first, then where it goes.";
  }
}

export function place(selected: Selection, to: PileName): void {
  const state = stateOnTurn();
  if (!state) return;
  const open = actionsOf(state, selected).filter((action) => action.to === to);
  const hinted = hint.value && "to" in hint.value && hint.value.to === to ? hint.value : null;
  const choices = distinctChoices(state, open);
  const action = hinted ?? open[0];
  const winsAnyway = state.last_card_wins && state.hand.length === 1;
  if (!hinted && !winsAnyway && choices.length > 1) openOverlay(choices);
  else if (action) lay(action);
  else if ("card" in selected) askWhyNot({ type: "play", card: selected.card, to });
  else askWhyNot({ type: "move", from: selected.pile, to });
}

export function lay(action: Play | Move): void {
  closeOverlay();
  select(null);
  act(action);
  playSound(action.type);
}

export function tapStock(): void {
  const state = stateOnTurn();
  if (!state) return;
  notice.value = !state.stock
    ? "There is nothing to draw."
    : state.rules.draw === "end"
      ? "You draw by ending your turn."
      : "You drew as your turn began.";
}

export async function endTurn(isSure = false): Promise<void> {
  const state = endTurnResting.value ? null : stateOnTurn();
  if (!state) return;
  const hasPlay = state.legal.some((action) => action.type !== "end");
  if (settings.value.askBeforeEnding && hasPlay && !state.cannot_end && !isSure) {
    return openOverlay("endTurn");
  }
  closeOverlay();
  select(null);
  endTurnResting.value = true;
  const rest = new Promise((resolve) => setTimeout(resolve, END_TURN_REST_MS));
  await Promise.all([act({ type: "end" }), rest]);
  endTurnResting.value = false;
}

/** Computers may play on while an Undo is on its way. It takes their plays back too, so try again. */
export async function undo(): Promise<void> {
  while (shown.value?.can_undo) {
    const answer = await act({ type: "undo" });
    if (answer.type !== "error" || answer.code !== "stale" || shown.value.undo !== "free") return;
    notice.value = "";
  }
}

export async function askForHint(): Promise<void> {
  if (!stateOnTurn()) return;
  const answer = await connection.send({ type: "hint" });
  // A hint is no use once the player has moved on.
  if (answer.type !== "hint" || inFlight.value.length) return;
  const { action } = answer;
  if (action.type === "end") select(null);
  else select(action.type === "play" ? { card: action.card } : { pile: action.from });
  hint.value = action;
  notice.value = answer.message;
}

/** Two names for a joker that differ only in suit play the same, unless corners go by suit. */
function distinctChoices(state: State, actions: (Play | Move)[]): Play[] {
  const effect = cardNamer(state);
  const plays = actions.filter((action) => action.type === "play").toReversed();
  return [...new Map(plays.map((play) => [effect(play.as ?? play.card), play])).values()];
}

/** The table if the player may act. If not, they are told why. */
function stateOnTurn(): State | null {
  const state = shown.value;
  if (state && isYourTurn(state) && isCovered.value) {
    notice.value = "Show your cards first.";
    return null;
  }
  if (state && !isYourTurn(state)) notice.value = notYourTurn(state);
  return state && isYourTurn(state) ? state : null;
}

/** Quick plays chain onto the one before, so that none waits for an answer or goes stale. */
function basis() {
  const last = inFlight.value.at(-1);
  return last ? { after: last.id } : { version: shown.value?.version ?? 0 };
}

function act(deed: Deed) {
  const [id, request] = [randomId(), { ...deed, ...basis() }];
  inFlight.value = [...inFlight.value, { id, deed }];
  return connection.send(request, id);
}

/** A move that looks illegal is sent too: the server knows the rules, and gives the reason. */
function askWhyNot(action: Play | Move): void {
  notice.value = "";
  playSound("refused");
  connection.send({ ...action, ...basis() });
}

/** What the player does. Taps, drags and keys all come through here, and share one selection. */

import { signal } from "@preact/signals";
import { type Card, isRed, rankOf, suitOf } from "../cards/cards";
import { cardAsSubject } from "../cards/names";
import { randomId } from "../device/randomId";
import { settings } from "../device/settings";
import { playSound } from "../device/sound";
import { capitalize } from "../i18n/format";
import { t } from "../i18n/translate";
import type { Move, Play } from "../protocol/generated";
import { hasPlay, isYourTurn, pileOf, suitsMatter } from "../protocol/selectors";
import type { Action, CommandBody, PileName, State } from "../protocol/types";
import { whyNotYourTurn } from "../text/turn";
import type { Transport } from "../transport/transport";
import type { PendingAction } from "./prediction";
import { ownLastPlay } from "./prediction";
import { actionsFor, canPickUp, obviousPlace, type Selection, selectionKey } from "./selection";
import type { Store } from "./store";

/** Long enough to swallow a double tap, which would otherwise end two turns in a fast game. */
const END_TURN_COOLDOWN_MS = 500;

/**
 * The plays worth choosing between. Suits of one color play the same, unless piles go by suit.
 */
function distinctChoices(state: State, actions: (Play | Move)[]): Play[] {
  const bySuit = suitsMatter(state);
  const keyOf = (card: Card) => rankOf(card) + (bySuit ? suitOf(card) : isRed(card));
  const plays = actions.filter((action) => action.type === "play").reverse();
  return [...new Map(plays.map((play) => [keyOf(play.as ?? play.card), play])).values()];
}

export function createActions(store: Store, transport: Transport) {
  const { inFlight, isCovered, selection, hint, notice, openOverlay, closeOverlay } = store;
  const shown = store.state;
  const endTurnCoolingDown = signal(false);
  let followedHint: Action | null = null;

  /** Sends a command, and resolves to its answer. */
  const send = (body: CommandBody, id = randomId()) => transport.send({ ...body, id });

  const isSelected = (source: Selection) =>
    !!selection.value && selectionKey(selection.value) === selectionKey(source);

  /** Changes the selection, and clears the hint and the notice, which were about the last one. */
  function select(next: Selection | null): void {
    selection.value = next;
    hint.value = null;
    notice.value = "";
  }

  function tap(source: Selection): void {
    const state = stateOnTurn();
    if (!state) return;
    if (isSelected(source)) {
      // A hint may have selected it. A player who follows that taps the card, and then its place.
      const isSecondTap = !hint.value || hint.value === followedHint;
      followedHint = hint.value;
      if (isSecondTap && !playIfObvious(source) && !hint.value) select(null);
    } else if (selection.value && "pile" in source) {
      place(selection.value, source.pile);
    } else if (canPickUp(state, source)) {
      select(source);
      if (!actionsFor(state, source).length) {
        notice.value =
          "card" in source
            ? capitalize(
                t("{card} fits nowhere just now.", { card: cardAsSubject(source.card, "color") }),
              )
            : t("That pile can’t move just now.");
      }
    } else {
      notice.value = t("Choose a card or a side pile first, then where it goes.");
    }
  }

  /** Plays the card that is selected, if a hint or common sense says where. Returns whether it did. */
  function playIfObvious(source: Selection): boolean {
    if (!shown.value || !isSelected(source) || !("card" in source)) return false;
    const to = hint.value?.type === "play" ? hint.value.to : obviousPlace(shown.value, source.card);
    if (to) place(source, to);
    return !!to;
  }

  function place(selected: Selection, to: PileName): void {
    const state = stateOnTurn();
    if (!state) return;
    const open = actionsFor(state, selected).filter((action) => action.to === to);
    const hinted = hint.value && "to" in hint.value && hint.value.to === to ? hint.value : null;
    const choices = distinctChoices(state, open);
    const action = hinted ?? open[0];
    const winsAnyway = state.last_card_wins && state.hand.length === 1;
    if (!hinted && !winsAnyway && choices.length > 1) openOverlay(choices);
    else if (action) play(action);
    else if ("card" in selected) askWhyNot({ type: "play", card: selected.card, to });
    else askWhyNot({ type: "move", from: selected.pile, to });
  }

  /** The chat stays, since on a large screen it is open beside the game. */
  function closeDialog(): void {
    if (store.overlay.value !== "chat") closeOverlay();
  }

  function play(action: Play | Move): void {
    closeDialog();
    select(null);
    sendPredicted(action);
    playSound(action.type);
  }

  /** Says why a drag picked nothing up. */
  function explainNoDrag(source: Selection): void {
    const state = stateOnTurn();
    if (!state || !("pile" in source) || canPickUp(state, source)) return;
    notice.value = pileOf(state, source.pile).length
      ? t("Corner piles never move.")
      : t("There is nothing there to move.");
  }

  function refuseStock(): void {
    notice.value = t("Nothing goes on the stock. Choose a side or a corner.");
    playSound("refused");
  }

  function tapStock(): void {
    const state = stateOnTurn();
    if (!state) return;
    if (selection.value) refuseStock();
    else if (state.cannot_end) notice.value = state.cannot_end;
    else openOverlay("endTurn");
  }

  async function endTurn(isSure = false): Promise<void> {
    const state = endTurnCoolingDown.value ? null : stateOnTurn();
    if (!state) return;
    if (settings.value.askBeforeEnding && hasPlay(state) && !state.cannot_end && !isSure) {
      return openOverlay("endTurn");
    }
    closeDialog();
    select(null);
    endTurnCoolingDown.value = true;
    const cooldown = new Promise((resolve) => setTimeout(resolve, END_TURN_COOLDOWN_MS));
    await Promise.all([sendPredicted({ type: "end" }), cooldown]);
    endTurnCoolingDown.value = false;
  }

  /**
   * Undoes. It retries if computers played meanwhile, since a free undo takes their plays back too.
   */
  async function undo(): Promise<void> {
    while (shown.value?.can_undo) {
      if (
        !transport.status.online.value &&
        !ownLastPlay({ state: shown.value, history: store.history.value })
      ) {
        notice.value = t("Undo can go back further once you are connected again.");
        return;
      }
      const answer = await sendPredicted({ type: "undo" });
      if (answer.type !== "error" || answer.code !== "stale" || shown.value.undo !== "free") return;
      notice.value = "";
    }
  }

  async function askForHint(): Promise<void> {
    if (!stateOnTurn()) return;
    const answer = await send({ type: "hint" });
    // A hint is no use once the player has moved on.
    if (answer.type !== "hint" || inFlight.value.length) return;
    const { action } = answer;
    if (action.type === "end") select(null);
    else select(action.type === "play" ? { card: action.card } : { pile: action.from });
    hint.value = action;
    notice.value = answer.message;
  }

  /** The table if the player may act. If not, they are told why. */
  function stateOnTurn(): State | null {
    const state = shown.value;
    if (state && isYourTurn(state) && isCovered.value) {
      notice.value = t("Show your cards first.");
      return null;
    }
    if (state && !isYourTurn(state)) notice.value = whyNotYourTurn(state);
    return state && isYourTurn(state) ? state : null;
  }

  /**
   * What an action follows: the last one in flight, or else the version shown. Naming the last one
   * lets quick plays go out without waiting for each other's answers.
   */
  function precondition() {
    const last = inFlight.value.at(-1);
    return last ? { after: last.id } : { version: shown.value?.version ?? 0 };
  }

  /** Sends an action, and shows its predicted result at once. */
  function sendPredicted(action: PendingAction) {
    const [id, request] = [randomId(), { ...action, ...precondition() }];
    inFlight.value = [...inFlight.value, { id, action }];
    return send(request, id);
  }

  /**
   * Sends an action that looks illegal, without predicting it, so that the server gives the reason.
   */
  function askWhyNot(action: Play | Move): void {
    notice.value = "";
    playSound("refused");
    send({ ...action, ...precondition() });
  }

  return {
    send,
    endTurnCoolingDown,
    isSelected,
    select,
    tap,
    playIfObvious,
    place,
    play,
    explainNoDrag,
    refuseStock,
    tapStock,
    endTurn,
    undo,
    askForHint,
  };
}

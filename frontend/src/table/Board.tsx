import { mdiCrown, mdiPokerChip } from "@mdi/js";
import { Icon } from "../ui/Icon";
import { pileCardWidth } from "./layout";
import { actionsOf, isSelected, tapStock } from "./moves";
import { page } from "./page";
import { pressable } from "./pressing";
import { hint, selection } from "./store";
import { type PileName, pileOf, SIDES, type State } from "./types";
import type { Boxes } from "./useBoxes";
import { pileLabel } from "./words";

const GRID = ["NW", "N", "NE", "W", "stock", "E", "SW", "S", "SE"] as const;

/** The nine cells. The cards that lie on them belong to the card layer. */
export function Board({ state, boxes }: { state: State; boxes: Boxes }) {
  return (
    <div class="board-area" data-box="board">
      <fieldset class="board" aria-label="Piles">
        {GRID.map((name) =>
          name === "stock" ? (
            <Stock key={name} state={state} width={boxes.stock ? pileCardWidth(boxes.stock) : 0} />
          ) : (
            <Cell key={name} state={state} name={name} />
          ),
        )}
      </fieldset>
    </div>
  );
}

function Cell({ state, name }: { state: State; name: PileName }) {
  const cards = pileOf(state, name);
  const open = hint.value ? [hint.value] : actionsOf(state, selection.value);
  const canMove = actionsOf(state, { pile: name }).length > 0;
  const isTarget = open.some((action) => "to" in action && action.to === name);
  return (
    <button
      type="button"
      class={`cell${isTarget ? " target" : ""}${canMove ? " can-move" : ""}`}
      data-box={name}
      aria-label={pileLabel(state, name)}
      aria-pressed={isSelected({ pile: name })}
      aria-describedby={isTarget ? "play-here" : canMove ? "can-move" : undefined}
      {...pressable({ pile: name })}
    >
      {cards.length ? null : SIDES.includes(name) ? "Any card" : <Icon path={mdiCrown} />}
    </button>
  );
}

function Stock({ state, width }: { state: State; width: number }) {
  return (
    <button type="button" class="cell stock" data-box="stock" onClick={tapStock}>
      {state.stock ? (
        <span class="back" style={{ fontSize: `${width}px` }}>
          <span class="count">
            <span class="unseen">Stock: </span>
            {state.stock}
          </span>
        </span>
      ) : (
        state.round > 0 && (page.puzzle ? "No drawing" : "Stock empty")
      )}
      {state.pot !== null && (
        <span class="pot">
          <Icon path={mdiPokerChip} /> Pot {state.pot}
        </span>
      )}
    </button>
  );
}

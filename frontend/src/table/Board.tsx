import { mdiCrown, mdiPokerChip } from "@mdi/js";
import { Icon } from "../ui/Icon";
import { pileCardWidth } from "./layout";
import { actionsOf, tapPile, tapStock } from "./moves";
import { hint, selection } from "./store";
import { type PileName, pileOf, SIDES, type State } from "./types";
import type { Boxes } from "./useBoxes";
import { count, pileLabel } from "./words";

const GRID = ["NW", "N", "NE", "W", "stock", "E", "SW", "S", "SE"] as const;

/** The nine cells. The cards that lie on them belong to the card layer. */
export function Board({ state, boxes }: { state: State; boxes: Boxes }) {
  return (
    <div class="board-area">
      <div class="board">
        {GRID.map((name) =>
          name === "stock" ? (
            <Stock key={name} state={state} width={boxes.stock ? pileCardWidth(boxes.stock) : 0} />
          ) : (
            <Cell key={name} state={state} name={name} />
          ),
        )}
      </div>
    </div>
  );
}

function Cell({ state, name }: { state: State; name: PileName }) {
  const cards = pileOf(state, name);
  const open = hint.value ? [hint.value] : actionsOf(state, selection.value);
  const isTarget = open.some((action) => "to" in action && action.to === name);
  return (
    <button
      type="button"
      class={isTarget ? "cell target" : "cell"}
      data-box={name}
      aria-label={pileLabel(state, name)}
      onClick={() => tapPile(state, name)}
    >
      {cards.length ? null : SIDES.includes(name) ? "Any card" : <Icon path={mdiCrown} />}
    </button>
  );
}

function Stock({ state, width }: { state: State; width: number }) {
  return (
    <button
      type="button"
      class="cell stock"
      data-box="stock"
      aria-label={`Stock: ${count(state.stock, "card")}${state.pot === null ? "" : `. Pot: ${count(state.pot, "chip")}`}`}
      onClick={() => tapStock(state)}
    >
      {state.stock ? (
        <span class="back" style={{ fontSize: `${width}px` }}>
          <span>{state.stock}</span>
        </span>
      ) : (
        "Stock empty"
      )}
      {state.pot !== null && (
        <span class="pot">
          <Icon path={mdiPokerChip} /> Pot {state.pot}
        </span>
      )}
    </button>
  );
}

import { mdiCrown, mdiPokerChip } from "@mdi/js";
import { t } from "../i18n/translate";
import { pileOf, SIDES } from "../protocol/selectors";
import type { PileName, State } from "../protocol/types";
import { useSession } from "../session/context";
import { actionsFor } from "../session/selection";
import { pileLabel } from "../text/piles";
import { Icon } from "../ui/Icon";
import { type PileLayout, pileCardWidth } from "./layout";
import { layOutPile } from "./placedCards";
import { pointerHandlers } from "./pointer";
import type { Boxes } from "./useBoxes";

const GRID = ["NW", "N", "NE", "W", "stock", "E", "SW", "S", "SE"] as const;

interface Props {
  state: State;
  boxes: Boxes;
  /** What the stock's cell says when it has no cards, in place of "Stock empty". */
  emptyStockLabel?: string;
}

/** The nine cells. The cards that lie on them are drawn by `CardLayer`. */
export function Board({ state, boxes, emptyStockLabel = t("Stock empty") }: Props) {
  return (
    <div class="board-area" data-box="board">
      <fieldset class="board" aria-label={t("Piles")}>
        {GRID.map((name) =>
          name === "stock" ? (
            <Stock
              key={name}
              emptyLabel={emptyStockLabel}
              state={state}
              width={boxes.stock ? pileCardWidth(boxes.stock) : 0}
            />
          ) : (
            <Cell
              key={name}
              state={state}
              name={name}
              outline={layOutPile(state, boxes, name)?.outline}
            />
          ),
        )}
      </fieldset>
    </div>
  );
}

interface CellProps {
  state: State;
  name: PileName;
  outline: PileLayout["outline"] | undefined;
}

/** The whole cell can be pressed. What shows is the pile's outline within it. */
function Cell({ state, name, outline }: CellProps) {
  const session = useSession();
  const { hint, selection, isSelected } = session;
  const cards = pileOf(state, name);
  const open = hint.value ? [hint.value] : actionsFor(state, selection.value);
  const canMove = actionsFor(state, { pile: name }).length > 0;
  const isTarget = open.some((action) => "to" in action && action.to === name);
  return (
    <button
      type="button"
      class={`cell${isTarget ? " target" : ""}${canMove ? " can-move" : ""}`}
      data-box={name}
      aria-label={pileLabel(state, name)}
      aria-pressed={isSelected({ pile: name })}
      aria-describedby={isTarget ? "play-here" : canMove ? "can-move" : undefined}
      {...pointerHandlers(session, { pile: name })}
    >
      {outline && (
        <span
          class={cards.length ? "place" : "place empty"}
          style={{
            width: `${outline.width}px`,
            fontSize: `${outline.height}px`,
            translate: `${outline.shift}px`,
            rotate: `${outline.angle}deg`,
          }}
        >
          {cards.length ? null : SIDES.includes(name) ? (
            <small>{t("Any card")}</small>
          ) : (
            <Icon path={mdiCrown} />
          )}
        </span>
      )}
    </button>
  );
}

function Stock({ state, width, emptyLabel }: { state: State; width: number; emptyLabel: string }) {
  const { tapStock } = useSession();
  return (
    <button type="button" class="cell stock" data-box="stock" onClick={tapStock}>
      {state.stock ? (
        <span class="back" style={{ fontSize: `${width}px` }}>
          <span class="count">
            <span class="unseen">{t("Stock:")} </span>
            {state.stock}
          </span>
        </span>
      ) : (
        state.round > 0 && emptyLabel
      )}
      {state.pot !== null && (
        <span class="pot">
          <Icon path={mdiPokerChip} /> {t("Pot {pot}", { pot: state.pot })}
        </span>
      )}
    </button>
  );
}

import { mdiHandHeart, mdiRobot, mdiSleep } from "@mdi/js";
import { useContext } from "preact/hooks";
import { cardCount } from "../../cards/names";
import { ChatContext } from "../../features/chat/chatStore";
import { ReactionPicture } from "../../features/chat/ReactionPicture";
import { usePresence } from "../../features/presence/usePresence";
import { formatNumber } from "../../i18n/format";
import { t, tp } from "../../i18n/translate";
import { isShared } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { levelOf } from "../../text/players";
import { scoreUnit } from "../../text/scores";
import { Avatar } from "../../ui/Avatar";
import { Icon } from "../../ui/Icon";

const MOST_BACKS_SHOWN = 12;

/** The other seats in turn order: up the left of the board and down the right, if there is room. */
export function Opponents({ state }: { state: State }) {
  const seats = state.seats.map((_, number) => number);
  const order =
    state.you === null || isShared(state)
      ? seats
      : [...seats.slice(state.you + 1), ...seats.slice(0, state.you)];
  const half = Math.ceil(order.length / 2);
  return (
    <div class={order.length > 2 ? "opponents crowded" : "opponents"}>
      {[order.slice(0, half), order.slice(half)].map((group, side) => (
        <div key={side} class="flank">
          {group.map((number) => (
            <Opponent key={number} state={state} number={number} />
          ))}
        </div>
      ))}
    </div>
  );
}

function Opponent({ state, number }: { state: State; number: number }) {
  const { absenceLabel } = usePresence(state);
  const said = useContext(ChatContext)?.justSaid.value;
  const seat = state.seats[number];
  if (!seat) return null;
  const absence = absenceLabel(number);
  const note = absence || (seat.help ? t("with help") : levelOf(seat));
  const scores = state.rules.scoring !== "single";
  return (
    <div
      class={`opponent${seat.out ? " out" : ""}${absence ? " away" : ""}`}
      aria-current={state.turn === number}
    >
      <span class="portrait" data-box={`seat-${number}`}>
        <CardBacks count={seat.out ? 0 : seat.cards} />
        <Avatar face={seat.face} />
        {absence && <Icon path={seat.stand_in ? mdiRobot : mdiSleep} />}
        {!absence && seat.help && <Icon path={mdiHandHeart} />}
        {seat.out ? (
          <span class="held">{tp("dropped out of the match", "out")}</span>
        ) : (
          <span class="held" role="img" aria-label={cardCount(seat.cards)}>
            {seat.cards}
          </span>
        )}
        {said?.seat === number && <ReactionPicture key={said.id} text={said.text} />}
      </span>
      <bdi class="name">{seat.name}</bdi>
      <span class="detail">
        {note && <span class="note">{note}</span>}
        {scores && (
          <span class="points">
            {formatNumber(seat.standing)}{" "}
            <span class="unit">{scoreUnit(seat.standing, state.scoring.unit)}</span>
          </span>
        )}
      </span>
    </div>
  );
}

/** A fan that widens with each card, up to a dozen. */
function CardBacks({ count }: { count: number }) {
  const shown = Math.min(count, MOST_BACKS_SHOWN);
  const step = Math.min(1 / 5, 1.6 / shown);
  return (
    <span class="backs">
      {Array.from({ length: shown }, (_, index) => (
        <i key={index} style={{ "--bend": (index - (shown - 1) / 2) * step }} />
      ))}
    </span>
  );
}

import { cardCount } from "../../cards/names";
import { usePresence } from "../../features/presence/usePresence";
import { formatNumber } from "../../i18n/format";
import { t, tn, tp } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { levelOf } from "../../text/players";
import { scoreUnit } from "../../text/scores";
import { Avatar } from "../../ui/Avatar";

/** A name with more characters than this is written smaller. */
const LONG_NAME = 8;

/** Everyone in the order of play, with how many cards they hold and their score. */
export function Scoreboard({ state }: { state: State }) {
  const { absenceLabel } = usePresence(state);
  const hasScores = state.rules.scoring !== "single";
  const hasWins = state.games > 0;
  return (
    <ol class="scoreboard" aria-label={t("Players")}>
      {state.seats.map((seat, number) => {
        const notes = [
          seat.out && tp("dropped out of the match", "out"),
          (state.phase !== "finished" && absenceLabel(number)) || levelOf(seat),
          seat.help && t("with help"),
          hasWins && tn("{count} win", "{count} wins", seat.wins),
        ];
        return (
          <li key={number} aria-current={state.turn === number}>
            <span class="with-face" data-box={`seat-${number}`}>
              <Avatar face={seat.face} />
            </span>
            <span class="who">
              <bdi class={(seat.name?.length ?? 0) > LONG_NAME ? "long" : undefined}>
                {seat.name}
              </bdi>
              <small>{notes.filter(Boolean).join(" · ")}</small>
            </span>
            {seat.cards > 0 && (
              <span class="holds" role="img" aria-label={cardCount(seat.cards)}>
                {seat.cards}
              </span>
            )}
            {hasScores && (
              <span class="total">
                {formatNumber(seat.standing)}
                <small>{scoreUnit(seat.standing, state.scoring.unit)}</small>
              </span>
            )}
          </li>
        );
      })}
    </ol>
  );
}

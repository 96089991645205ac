import { formatNumber } from "../../i18n/format";
import { t, tp } from "../../i18n/translate";
import { isYou, roundWinners } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { Avatar } from "../../ui/Avatar";
import { artUrl } from "../../ui/art";

/** Every round's points with its winner's ringed, and the totals with the match's trophy. */
export function ScoreSheet({ state }: { state: State }) {
  // A player who is out has sat out every round since the last in which they scored.
  const satOut = (seat: number, round: number) =>
    state.seats[seat]?.out && state.results.slice(round).every(({ points }) => !points[seat]);
  return (
    <table
      class={state.seats.length > 3 ? "sheet crowded" : "sheet"}
      style={{ "--players": state.seats.length }}
    >
      <caption>{state.scoring.goal}</caption>
      <thead>
        <tr>
          <th scope="col">{t("Round")}</th>
          {state.seats.map((seat, number) => (
            <th key={seat.name} scope="col">
              <Avatar face={seat.face} />
              <bdi>{isYou(state, number) ? t("You") : seat.name}</bdi>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {state.scoring.unit === "chip" && (
          <tr>
            <th scope="row">{tp("score sheet", "Start")}</th>
            {state.seats.map((seat, number) => (
              <td key={seat.name}>
                {state.results.reduce(
                  (total, { points }) => total - (points[number] ?? 0),
                  seat.score,
                )}
              </td>
            ))}
          </tr>
        )}
        {state.results.map((result, index) => (
          <tr key={index}>
            <th scope="row">{index + 1}</th>
            {result.points.map((points, seat) => (
              <td key={seat} class={roundWinners(state, result).includes(seat) ? "won" : undefined}>
                <span>{satOut(seat, index) ? "–" : formatNumber(points)}</span>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">{t("Total")}</th>
          {state.seats.map((seat) => (
            <td key={seat.name}>
              {seat.won && <img src={artUrl("trophy.svg")} alt={t("won the match")} />}
              {seat.out ? <s title={t("Dropped out")}>{seat.score}</s> : formatNumber(seat.score)}
            </td>
          ))}
        </tr>
      </tfoot>
    </table>
  );
}

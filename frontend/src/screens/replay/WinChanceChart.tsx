import { commaList, periodList } from "../../i18n/lists";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import type { ChancePoint, KeyMoment } from "./review";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [360, 150, 42, 8];

interface Props {
  state: State;
  points: ChancePoint[];
  moments: KeyMoment[];
}

/** Each player's chance to win, turn by turn. Lines differ by dash as well as by color. */
export function WinChanceChart({ state, points, moments }: Props) {
  const x = (index: number) =>
    LEFT + (index / Math.max(1, points.length - 1)) * (WIDTH - LEFT - MARGIN);
  const y = (chance = 0) => MARGIN + (1 - chance) * (HEIGHT - 2 * MARGIN);
  const inWords = state.seats.map(({ name }, seat) =>
    t("{name}: {chances}", {
      name: name ?? "",
      chances: commaList(
        points.map(({ chances }) => String(Math.round(100 * (chances[seat] ?? 0)))),
      ),
    }),
  );
  return (
    <figure class="chart">
      <figcaption>{t("Chance to win, turn by turn")}</figcaption>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={t("In percent. {players}", { players: periodList(inWords) })}
      >
        {[0, 0.5, 1].map((chance) => (
          <g key={chance}>
            <path class="rule" d={`M${LEFT} ${y(chance)}H${WIDTH - MARGIN}`} />
            <text x={LEFT - 10} y={y(chance) + 4}>
              {t("{percent}%", { percent: 100 * chance })}
            </text>
          </g>
        ))}
        {state.seats.map((_, seat) => (
          <polyline
            key={seat}
            class={`seat-${seat}`}
            points={points.map(({ chances }, index) => `${x(index)},${y(chances[seat])}`).join(" ")}
          />
        ))}
        {moments.map(({ step, seat }, number) => {
          const index = points.findIndex((point) => point.step === step);
          return (
            <g
              key={step}
              class="mark"
              transform={`translate(${x(index)} ${y(points[index]?.chances[seat])})`}
            >
              <circle r={7.5} />
              <text y={4}>{number + 1}</text>
            </g>
          );
        })}
      </svg>
      <ul>
        {state.seats.map(({ name }, seat) => (
          <li key={seat}>
            <svg viewBox="0 0 28 6" aria-hidden="true">
              <polyline class={`seat-${seat}`} points="0,3 28,3" />
            </svg>
            <bdi>{name}</bdi>
          </li>
        ))}
      </ul>
    </figure>
  );
}

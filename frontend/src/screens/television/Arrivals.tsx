import { usePresence } from "../../features/presence/usePresence";
import { t } from "../../i18n/translate";
import { withElements } from "../../i18n/withElements";
import type { TelevisionPage } from "../../protocol/pages";
import { freeSeats, takenSeats } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { levelOf, nameOf } from "../../text/players";
import { winsTally } from "../../text/results";
import { Avatar } from "../../ui/Avatar";
import { RoundTable } from "../../ui/RoundTable";

/** Before the deal: how to join, and who has. */
export function Arrivals({ state, page }: { state: State; page: TelevisionPage }) {
  const { isAway } = usePresence(state);
  // A quick game is dealt only to those who are still looking, and nobody joins it by a link.
  const isQuick = state.run_by === "lobby";
  const seated = takenSeats(state).filter((number) => !(isQuick && isAway(number)));
  const isOpen = state.phase === "waiting" && !isQuick;
  return (
    <main class="tv arrivals">
      {isOpen && <WayIn page={page} isFull={!freeSeats(state).length} />}
      <div class="company">
        <h1>
          {state.host === null
            ? t("Kings Corner")
            : t("{name}’s table", { name: nameOf(state, state.host) })}
        </h1>
        <RoundTable
          freeSeats={isOpen ? freeSeats(state).length : 0}
          middle={<p role="status">{whatIsAwaited(state, seated.length)}</p>}
        >
          {state.seats.map(
            (seat, number) =>
              seated.includes(number) && (
                <li key={seat.name}>
                  <Avatar face={seat.face} />
                  <span class="who">
                    <bdi>{seat.name}</bdi>
                    {levelOf(seat) && <span class="tag">{levelOf(seat)}</span>}
                    {seat.help && <span class="tag">{t("with help")}</span>}
                  </span>
                </li>
              ),
          )}
        </RoundTable>
        {state.games > 0 && <p>{winsTally(state)}</p>}
      </div>
    </main>
  );
}

function whatIsAwaited(state: State, players: number): string {
  if (state.ended_early === "closed") return t("An admin closed this table");
  if (state.phase === "finished") return t("The search has stopped");
  if (players < 2) return t("Waiting for players…");
  return state.host === null
    ? t("Dealing in a moment…")
    : t("Waiting for {name} to deal…", { name: nameOf(state, state.host) });
}

function WayIn({ page: { invite, firstCode }, isFull }: { page: TelevisionPage; isFull: boolean }) {
  return (
    <div class="way-in">
      <h2>{isFull ? t("Scan to watch") : t("Scan to join")}</h2>
      <img src={`/t/${firstCode}/qr.svg`} alt={t("QR code of the link")} />
      <p>
        {withElements(t("Table code {code}"), { code: <strong class="code">{firstCode}</strong> })}
      </p>
      <p class="address">
        {invite.reach === "computer"
          ? t("Only this computer can open this link.")
          : invite.url.replace(/^https?:\/\//, "")}
      </p>
    </div>
  );
}

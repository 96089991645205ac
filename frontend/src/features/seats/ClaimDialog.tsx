/** Asking for a seat: one's own from another browser, or a computer's as a latecomer. */

import { useState } from "preact/hooks";
import { joinSentences } from "../../i18n/lists";
import { t } from "../../i18n/translate";
import { isPerson } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { nameOf } from "../../text/players";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { NameForm } from "../../ui/NameForm";
import { Problem } from "../../ui/Problem";
import { useMatch } from "../match/match";
import { isOnOffer } from "./ClaimPrompt";

export function ClaimDialog({ state }: { state: State }) {
  const { notice, send, closeOverlay } = useSession();
  const { page, identify, freeFaces } = useMatch();
  const [computer, setComputer] = useState<number | null>(null);

  /** A name is given only for a computer's seat. A person's seat keeps the one it has. */
  async function ask(seat: number, name: string | null, face?: string): Promise<void> {
    if (!(await identify(face))) return;
    const answer = await send({ type: "ask", seat, name });
    if (answer.type === "state") closeOverlay();
  }

  const advice = computer === null ? adviceForAPlayer(state) : adviceForALatecomer(state);
  const title =
    computer === null
      ? t("Are you one of these players?")
      : t("Take over from {name}", { name: nameOf(state, computer) });
  return (
    <Dialog title={title} onClose={closeOverlay}>
      <div class="scrolls menu-items">
        {computer !== null ? (
          <NameForm
            label={t("Your name")}
            action={t("Ask the host")}
            initial={page.name}
            faces={freeFaces()}
            onName={(name, face) => ask(computer, name, face)}
          />
        ) : (
          state.seats.map((seat, number) => {
            if (!isOnOffer(state, seat)) return null;
            const name = nameOf(state, number);
            if (!isPerson(seat)) {
              return (
                <Button key={number} onClick={() => setComputer(number)}>
                  <Avatar face={seat.face} /> {t("No, but let me take over from {name}", { name })}
                </Button>
              );
            }
            return seat.guest ? (
              <Button key={number} onClick={() => ask(number, null)}>
                <Avatar face={seat.face} /> {t("I’m {name}", { name })}
              </Button>
            ) : (
              <a key={number} class="button" href={`/sign-in?next=/t/${page.code}`}>
                <Avatar face={seat.face} /> {t("I’m {name}: sign in", { name })}
              </a>
            );
          })
        )}
      </div>
      {advice && <p class="quiet">{advice}</p>}
      <Problem text={notice.value} />
    </Dialog>
  );
}

const adviceForALatecomer = (state: State) =>
  state.phase === "playing" && t("When the host says yes, you play on at once with its cards.");

/** Nothing in a slow game, where it depends on the seat. `ClaimPrompt` says it once that is chosen. */
function adviceForAPlayer(state: State): string {
  if (state.days) return "";
  return joinSentences(
    t("Someone at the table lets you in with a tap."),
    state.phase === "playing" &&
      t("You get your own seat back at the next deal, or at once if your old browser lets you in."),
  );
}

/** Asking for a seat: one's own from another browser, or a computer's as a latecomer. */

import { useState } from "preact/hooks";
import { joinSentences } from "../../i18n/lists";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { nameOf } from "../../text/players";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { NameForm } from "../../ui/NameForm";
import { Problem } from "../../ui/Problem";
import { useMatch } from "../match/match";

export function ClaimDialog({ state }: { state: State }) {
  const { notice, send, closeOverlay } = useSession();
  const { page, identify, freeFaces } = useMatch();
  const [computer, setComputer] = useState<number | null>(null);
  const isComputer = (number: number) =>
    state.seats[number]?.kind !== "human" && !state.seats[number]?.stand_in;

  /** A name is given only for a computer's seat. A person's seat keeps the one it has. */
  async function ask(seat: number, name: string | null, face?: string): Promise<void> {
    if (!(await identify(face))) return;
    const answer = await send({ type: "ask", seat, name });
    if (answer.type === "state") closeOverlay();
  }

  return (
    <Dialog title={t("Are you one of these players?")} onClose={closeOverlay}>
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
            if (seat.name === null || !seat.can_be_asked_for || (seat.out && isComputer(number)))
              return null;
            const name = nameOf(state, number);
            if (isComputer(number)) {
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
      <p class="quiet">
        {joinSentences(
          state.days
            ? t(
                "In a game over days, your old browser lets you in. If you have lost it, the site’s admin can send you a link.",
              )
            : t("Someone at the table lets you in with a tap."),
          state.phase === "playing" &&
            !state.days &&
            t(
              "If your old browser does it, you play on at once. Otherwise you play from the next deal.",
            ),
        )}
      </p>
      <Problem text={notice.value} />
    </Dialog>
  );
}

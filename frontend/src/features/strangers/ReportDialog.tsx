import { mdiFlag } from "@mdi/js";
import { useState } from "preact/hooks";
import { problemWith, sendToApi } from "../../device/api";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import type { Stranger } from "../../session/overlay";
import { nameOf } from "../../text/players";
import { Button, IconButton } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Problem } from "../../ui/Problem";
import { useMatch } from "../match/match";

/** The person who has or had a seat, if the viewer can block or report them. */
export function strangerAt(state: State, seat: number): Stranger | null {
  const player = state.seats[seat]?.player;
  const isAnother = state.you !== null && !state.yours.includes(seat);
  return player && isAnother ? { player, name: nameOf(state, seat) } : null;
}

/** The flag beside a name in a waiting room. */
export function ReportButton({ state, seat }: { state: State; seat: number }) {
  const { openOverlay } = useSession();
  const report = strangerAt(state, seat);
  return (
    report && (
      <IconButton
        icon={mdiFlag}
        label={t("Block or report {name}", { name: state.seats[seat]?.name ?? "" })}
        onClick={() => openOverlay({ report })}
      />
    )
  );
}

/** Blocking a stranger, or reporting them, which also blocks them. */
export function ReportDialog() {
  const open = useSession().overlay.value;
  return open && typeof open === "object" && "report" in open ? <Report {...open.report} /> : null;
}

function Report({ player, name }: Stranger) {
  const { closeOverlay } = useSession();
  const { page } = useMatch();
  const [outcome, setOutcome] = useState("");
  const [problem, setProblem] = useState("");

  async function send(action: "block" | "report", reason?: string): Promise<void> {
    const refusal = await problemWith(
      sendToApi(`tables/${page.code}/${action}`, { player, reason }),
    );
    if (refusal) return setProblem(refusal);
    setOutcome(
      action === "report"
        ? t("The site’s admin has your report. You won’t be seated with {name} again.", { name })
        : t("You won’t be seated with {name} again.", { name }),
    );
  }

  const reasons = [
    ["name", t("Report their name")],
    ["behavior", t("Report how they behaved")],
    ["cheating", t("Report cheating")],
  ];
  return (
    <Dialog title={t("Block or report {name}", { name })} onClose={closeOverlay}>
      <p role="status">{outcome || t("They are not told. A report blocks them too.")}</p>
      {!outcome && (
        <div class="scrolls menu-items">
          <Button onClick={() => send("block")}>{t("Just block them")}</Button>
          {reasons.map(([reason, label]) => (
            <Button key={reason} onClick={() => send("report", reason)}>
              {label}
            </Button>
          ))}
          <Problem text={problem} />
        </div>
      )}
    </Dialog>
  );
}

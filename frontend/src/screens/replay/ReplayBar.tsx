import { mdiShareVariant } from "@mdi/js";
import { useState } from "preact/hooks";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { Brand } from "../../ui/Brand";
import { Button, IconButton } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { ShareButtons } from "../../ui/ShareButtons";
import { useReplay } from "./context";
import { useCurrentMoment } from "./Note";
import { ReviewDialog } from "./ReviewDialog";

export function ReplayBar({ state }: { state: State }) {
  const { page, playback } = useReplay();
  const { step } = playback;
  const [sharing, setSharing] = useState(false);
  const [reviewing, setReviewing] = useState(false);
  const { rounds } = page.replay;
  const url =
    page.invite.url + (useCurrentMoment() ? "?notes" : "") + (step.value ? `#${step.value}` : "");
  return (
    <header class="bar">
      <Brand>
        <h1>{t("Replay")}</h1>
      </Brand>
      {rounds.length > 1 && (
        <select
          aria-label={t("Round")}
          value={rounds[state.round - 1]}
          onChange={(event) => location.replace(event.currentTarget.value)}
        >
          {rounds.map((link, index) => (
            <option key={link} value={link}>
              {t("Round {round}", { round: index + 1 })}
            </option>
          ))}
        </select>
      )}
      {page.code && (
        <a class="subtitle" href={`/t/${page.code}?stay`}>
          {t("Table")}
        </a>
      )}
      {reviewing && <ReviewDialog state={state} onClose={() => setReviewing(false)} />}
      <span class="tools">
        <Button onClick={() => setReviewing(true)}>{t("Review")}</Button>
        <IconButton
          icon={mdiShareVariant}
          class="menu"
          label={t("Share")}
          onClick={() => setSharing(true)}
        />
      </span>
      {sharing && (
        <Dialog title={t("Share this replay")} onClose={() => setSharing(false)}>
          <input readOnly value={url} aria-label={t("Link to this replay")} />
          <div class="actions">
            <ShareButtons url={url} />
          </div>
          <p class="quiet">
            {t(
              "It opens at this play, and lets anyone see every finished round of this match, with all hands face up. It does not lead to your table.",
            )}
          </p>
        </Dialog>
      )}
    </header>
  );
}

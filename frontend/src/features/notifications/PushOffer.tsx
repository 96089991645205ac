import { mdiClose } from "@mdi/js";
import { useState } from "preact/hooks";
import { readStored, writeStored } from "../../device/storage";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { Button, IconButton } from "../../ui/Button";
import { useMatch } from "../match/match";
import { pushProblem, pushStatus, turnPushOn } from "./push";

const DECLINED_KEY = "kings-corner-push-declined";
const ASK_AGAIN_MS = 30 * 24 * 60 * 60 * 1000;

/** Offers notifications to a player who has begun to wait in a slow game. */
export function PushOffer({ state }: { state: State }) {
  const { page } = useMatch();
  const [declinedAt, setDeclinedAt] = useState(() => readStored(DECLINED_KEY, 0));
  const status = pushStatus.value;
  const isWaiting =
    state.phase === "waiting" || state.waiting_for.some((seat) => !state.yours.includes(seat));
  const onlyEmail = page.push.suggestsEmail && ["insecure", "unsupported"].includes(status);
  const canBeHad = status === "off" || status === "needsInstall" || onlyEmail;
  if (!state.days || state.you === null || !isWaiting || !canBeHad) return null;
  if (Date.now() - declinedAt < ASK_AGAIN_MS) return null;

  function decline(): void {
    writeStored(DECLINED_KEY, Date.now());
    setDeclinedAt(Date.now());
  }

  return (
    <div class="alert offer">
      <p>{pushProblem.value || t("Want to know when it’s your turn?")}</p>
      {status === "off" ? (
        <Button onClick={turnPushOn}>{t("Notify me")}</Button>
      ) : (
        <a class="button" href={`/notifications?table=${page.code}`}>
          {t("Notify me")}
        </a>
      )}
      <IconButton icon={mdiClose} class="dismiss" label={t("No thanks")} onClick={decline} />
    </div>
  );
}

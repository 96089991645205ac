import { changeSettings } from "../../device/settings";
import { t } from "../../i18n/translate";
import { withElements } from "../../i18n/withElements";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Dialog } from "../../ui/Dialog";
import { useMatch } from "../match/match";
import { wantsLargeHand } from "./largeHand";

/** How to get this table onto a television, and this device's choice of a large hand. */
export function TelevisionDialog({ state }: { state: State }) {
  const { closeOverlay } = useSession();
  const { page } = useMatch();
  const { invite, firstCode } = page;
  const isLarge = wantsLargeHand(page);
  // Another browser can't reach this site, or may not see today's cards.
  const isOnlyHere = invite.reach === "computer" || state.kind === "daily";
  return (
    <Dialog title={t("Show on a television")} onClose={closeOverlay}>
      <div class="scrolls television-steps">
        {!isOnlyHere && (
          <p>
            {withElements(t("In the television’s browser, open {address} and type {code}"), {
              address: <strong>{invite.site.replace(/^https?:\/\//, "")}/tv</strong>,
              code: <strong class="code">{firstCode}</strong>,
            })}
          </p>
        )}
        <a class="button" href={`/t/${firstCode}/tv`} target="_blank" rel="noopener">
          {t("Show it from this device")}
        </a>
        <p class="quiet">{t("Plug it in, or cast the new tab. Nobody’s hand is shown there.")}</p>
        {state.you !== null && (
          <div class="choices">
            <label>
              <input
                type="checkbox"
                checked={isLarge}
                onChange={() => changeSettings({ largeHandAt: isLarge ? "" : firstCode })}
              />
              {t("Show my hand large on this phone")}
            </label>
          </div>
        )}
      </div>
    </Dialog>
  );
}

import { mdiEye } from "@mdi/js";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Icon } from "../../ui/Icon";
import { SeatNotices } from "../seats/SeatNotices";

/**
 * Notices about seats and a watching admin. The score dialog repeats them, since it covers the
 * page.
 */
export function TableNotices({ state }: { state: State }) {
  const presence = useSession().presence.value;
  return (
    <>
      {presence?.inspected && (
        <div class="alert">
          <Icon path={mdiEye} />
          <p>
            {state.open_hands
              ? t("The players are told that you can see every hand.")
              : t("An admin is watching, and can see every hand.")}
          </p>
        </div>
      )}
      <SeatNotices state={state} />
    </>
  );
}

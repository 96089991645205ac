import { mdiHome } from "@mdi/js";
import { t } from "../../i18n/translate";
import { useSession } from "../../session/context";
import { Dialog } from "../../ui/Dialog";
import { MenuLink } from "../../ui/MenuItem";
import { CommonMenuItems } from "./CommonMenuItems";

/** The menu of a lesson or a puzzle. */
export function PracticeMenu() {
  const { closeOverlay } = useSession();
  return (
    <Dialog title={t("Practice")} onClose={closeOverlay}>
      <div class="scrolls menu-items">
        <CommonMenuItems rulesUrl={`/rules?from=${location.pathname}`} />
        <MenuLink icon={mdiHome} label={t("Home")} href="/" />
      </div>
    </Dialog>
  );
}

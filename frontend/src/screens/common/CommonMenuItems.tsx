import { mdiBookOpenVariant, mdiCog, mdiFormatListBulleted } from "@mdi/js";
import { t } from "../../i18n/translate";
import { useSession } from "../../session/context";
import { MenuItem, MenuLink } from "../../ui/MenuItem";

export function CommonMenuItems({ rulesUrl }: { rulesUrl: string }) {
  const { openOverlay } = useSession();
  return (
    <>
      <MenuItem
        icon={mdiFormatListBulleted}
        label={t("This round’s plays")}
        run={() => openOverlay("log")}
      />
      <MenuItem icon={mdiCog} label={t("Settings")} run={() => openOverlay("settings")} />
      <MenuLink icon={mdiBookOpenVariant} label={t("How to play")} href={rulesUrl} />
    </>
  );
}

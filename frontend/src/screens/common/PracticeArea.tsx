import { mdiHome } from "@mdi/js";
import type { ComponentChildren, ComponentProps } from "preact";
import { Caption } from "../../board/Caption";
import { PlayArea } from "../../board/PlayArea";
import { t } from "../../i18n/translate";
import { useSession } from "../../session/context";
import { Dialog } from "../../ui/Dialog";
import { MenuLink } from "../../ui/MenuItem";
import { CommonMenuItems } from "./CommonMenuItems";
import { CommonOverlays } from "./CommonOverlays";
import { TopBar } from "./TopBar";

interface Props extends Omit<ComponentProps<typeof PlayArea>, "header" | "caption" | "overlays"> {
  subtitle?: ComponentChildren;
  instructions: ComponentChildren;
}

/** What a lesson, a puzzle and a turn tried again put around the board. */
export function PracticeArea({ subtitle, instructions, ...parts }: Props) {
  const { closeOverlay } = useSession();
  const menu = (
    <Dialog title={t("Practice")} onClose={closeOverlay}>
      <div class="scrolls menu-items">
        <CommonMenuItems rulesUrl={`/rules?from=${location.pathname}`} />
        <MenuLink icon={mdiHome} label={t("Home")} href="/" />
      </div>
    </Dialog>
  );
  return (
    <PlayArea
      {...parts}
      header={
        <>
          <TopBar subtitle={subtitle} />
          {instructions}
        </>
      }
      caption={<Caption state={parts.state} />}
      overlays={<CommonOverlays state={parts.state} menu={menu} />}
    />
  );
}

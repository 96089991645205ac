import { mdiMenu } from "@mdi/js";
import type { ComponentChildren } from "preact";
import { t } from "../../i18n/translate";
import { useSession } from "../../session/context";
import { Brand } from "../../ui/Brand";
import { IconButton } from "../../ui/Button";

interface Props {
  subtitle?: ComponentChildren;
  /** Beside the menu's button. */
  tools?: ComponentChildren;
}

export function TopBar({ subtitle, tools }: Props) {
  const { openOverlay } = useSession();
  return (
    <header class="bar">
      <Brand>
        <h1>{t("Kings Corner")}</h1>
      </Brand>
      {subtitle}
      <span class="tools">
        {tools}
        <IconButton
          icon={mdiMenu}
          class="menu"
          label={t("Menu")}
          onClick={() => openOverlay("menu")}
        />
      </span>
    </header>
  );
}

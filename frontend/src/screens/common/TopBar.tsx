import { mdiCrown, mdiMenu } from "@mdi/js";
import type { ComponentChildren } from "preact";
import { t } from "../../i18n/translate";
import { useSession } from "../../session/context";
import { Icon } from "../../ui/Icon";

interface Props {
  subtitle?: ComponentChildren;
  /** Beside the menu's button. */
  tools?: ComponentChildren;
}

export function TopBar({ subtitle, tools }: Props) {
  const { openOverlay } = useSession();
  return (
    <header class="bar">
      <a class="brand" href="/">
        <Icon path={mdiCrown} /> <h1>{t("Kings Corner")}</h1>
      </a>
      {subtitle}
      <span class="tools">
        {tools}
        <button
          type="button"
          class="menu"
          aria-label={t("Menu")}
          onClick={() => openOverlay("menu")}
        >
          <Icon path={mdiMenu} />
        </button>
      </span>
    </header>
  );
}

import { mdiBullhorn, mdiClose } from "@mdi/js";
import { useState } from "preact/hooks";
import { t } from "../../i18n/translate";
import { IconButton } from "../../ui/Button";
import { Icon } from "../../ui/Icon";

/** The admin's notice to everyone, until it is dismissed. */
export function SiteNotice({ text }: { text: string }) {
  const [dismissed, setDismissed] = useState("");
  if (!text || text === dismissed) return null;
  return (
    <div class="alert">
      <Icon path={mdiBullhorn} />
      <p dir="auto">{text}</p>
      <IconButton
        icon={mdiClose}
        class="dismiss"
        label={t("Dismiss")}
        onClick={() => setDismissed(text)}
      />
    </div>
  );
}

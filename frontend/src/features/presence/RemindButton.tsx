import { useState } from "preact/hooks";
import { copyText } from "../../device/clipboard";
import { t } from "../../i18n/translate";
import { Button } from "../../ui/Button";
import { useMatch } from "../match/match";

/** For someone who gets no notifications: a ready message, to share or else to paste. */
export function RemindButton({ name }: { name: string }) {
  const { url } = useMatch().page.invite;
  const [copiedFor, setCopiedFor] = useState("");

  function remind(button: HTMLElement): void {
    const text = t("{name}, it’s your turn at Kings Corner!", { name });
    if ("share" in navigator) navigator.share({ text, url }).catch(() => {});
    else copyText(`${text} ${url}`, button).then(() => setCopiedFor(name));
  }

  return (
    <Button onClick={(event) => remind(event.currentTarget)}>
      {copiedFor === name ? t("Message copied") : t("Remind them")}
    </Button>
  );
}

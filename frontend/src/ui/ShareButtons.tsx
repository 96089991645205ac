import { mdiCheck, mdiContentCopy, mdiShareVariant } from "@mdi/js";
import { useState } from "preact/hooks";
import { copyText } from "../device/clipboard";
import { t } from "../i18n/translate";
import { Button } from "./Button";

/** `isNextStep` makes the handier of the two the page's main button. */
export function ShareButtons({ url, isNextStep }: { url: string; isNextStep?: boolean }) {
  const [copied, setCopied] = useState(false);
  const [canShare, main] = ["share" in navigator, isNextStep ? "primary" : ""];
  return (
    <>
      <Button
        class={canShare ? "" : main}
        icon={copied ? mdiCheck : mdiContentCopy}
        onClick={(event) => copyText(url, event.currentTarget).then(() => setCopied(true))}
      >
        {copied ? t("Copied") : t("Copy link")}
      </Button>
      {canShare && (
        <Button
          class={main}
          icon={mdiShareVariant}
          onClick={() => navigator.share({ title: t("Kings Corner"), url }).catch(() => {})}
        >
          {t("Share")}
        </Button>
      )}
    </>
  );
}

import { mdiCheck, mdiContentCopy, mdiShareVariant } from "@mdi/js";
import { useState } from "preact/hooks";
import { copyText } from "../device/clipboard";
import { t } from "../i18n/translate";
import { Button } from "./Button";

export function ShareButtons({ url }: { url: string }) {
  const [copied, setCopied] = useState(false);
  return (
    <>
      <Button
        icon={copied ? mdiCheck : mdiContentCopy}
        onClick={(event) => copyText(url, event.currentTarget).then(() => setCopied(true))}
      >
        {copied ? t("Copied") : t("Copy link")}
      </Button>
      {"share" in navigator && (
        <Button
          icon={mdiShareVariant}
          onClick={() => navigator.share({ title: t("Kings Corner"), url }).catch(() => {})}
        >
          {t("Share")}
        </Button>
      )}
    </>
  );
}

import { mdiCheck, mdiContentCopy, mdiShareVariant } from "@mdi/js";
import { useState } from "preact/hooks";
import { copyText } from "../device/clipboard";
import { t } from "../i18n/translate";
import { Icon } from "./Icon";

export function ShareButtons({ url }: { url: string }) {
  const [copied, setCopied] = useState(false);
  return (
    <>
      <button
        type="button"
        class="button"
        onClick={(event) => copyText(url, event.currentTarget).then(() => setCopied(true))}
      >
        <Icon path={copied ? mdiCheck : mdiContentCopy} /> {copied ? t("Copied") : t("Copy link")}
      </button>
      {"share" in navigator && (
        <button
          type="button"
          class="button"
          onClick={() => navigator.share({ title: t("Kings Corner"), url }).catch(() => {})}
        >
          <Icon path={mdiShareVariant} /> {t("Share")}
        </button>
      )}
    </>
  );
}

import { useEffect, useState } from "preact/hooks";
import { isApplePhoneOrTablet, isInstalled } from "../../device/installed";
import { t } from "../../i18n/translate";
import { Button } from "../../ui/Button";
import { Problem } from "../../ui/Problem";
import { DownloadError, download, hasDownload, removeDownloads, whyImpossible } from "./download";
import { endOffer } from "./offer";

type Stage = "looking" | "absent" | "downloading" | "ready";

export function DownloadPanel() {
  const [stage, setStage] = useState<Stage>("looking");
  const [share, setShare] = useState(0);
  const [problem, setProblem] = useState("");
  const impossible = whyImpossible();

  async function look(): Promise<void> {
    const isReady = await hasDownload().catch(() => false);
    if (isReady) endOffer();
    setStage(isReady ? "ready" : "absent");
  }

  async function begin(): Promise<void> {
    setProblem("");
    setShare(0);
    setStage("downloading");
    // Asks the browser not to clear the download when the device is short of room.
    navigator.storage?.persist?.();
    await download(setShare).catch((error) => setProblem(explain(error)));
    await look();
  }

  useEffect(() => void (impossible || look()), []);
  if (impossible) return <p class="message">{impossible}</p>;
  return (
    <>
      <p role="status" class="download-status">
        {stage === "downloading" && (share < 0.99 ? t("Downloading…") : t("Trying it out…"))}
        {stage === "ready" && t("The game is ready to play offline.")}
      </p>
      {stage === "downloading" && <progress value={share} aria-label={t("Downloading…")} />}
      <Problem text={problem} />
      {stage === "absent" && (
        <Button class="primary" onClick={begin}>
          {t("Download")}
        </Button>
      )}
      {stage === "ready" && (
        <>
          <a class="button primary" href="/offline/home">
            {t("Play")}
          </a>
          <button type="button" class="link" onClick={() => removeDownloads().then(look)}>
            {t("Remove it from this device")}
          </button>
        </>
      )}
      {isApplePhoneOrTablet() && !isInstalled() && (
        <p class="quiet">
          {t(
            "Safari clears a download after a week without a visit. To keep it, tap Share, then Add to Home Screen, and download it from there.",
          )}
        </p>
      )}
    </>
  );
}

function explain(error: Error): string {
  if (error instanceof DownloadError) return error.message;
  return error.name === "QuotaExceededError"
    ? t("This device has no room for it. Free some space, and try again.")
    : t("The download was cut off. Check your connection, and try again.");
}

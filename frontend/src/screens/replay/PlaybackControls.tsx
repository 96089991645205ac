import { mdiChevronLeft, mdiChevronRight, mdiPause, mdiPlay } from "@mdi/js";
import { useLayoutEffect } from "preact/hooks";
import { t, tp } from "../../i18n/translate";
import { IconButton } from "../../ui/Button";
import { useReplay } from "./context";

export function PlaybackControls() {
  const { step, lastStep, isPlaying, goTo, stepBy, playOrPause } = useReplay().playback;
  useArrowKeys(stepBy);
  return (
    <div class="controls">
      <IconButton
        icon={mdiChevronLeft}
        class="button"
        data-repeats
        label={t("Step back")}
        aria-disabled={step.value === 0}
        onClick={() => stepBy(-1)}
      />
      <IconButton
        icon={isPlaying.value ? mdiPause : mdiPlay}
        class="button primary"
        label={isPlaying.value ? tp("replay", "Pause") : tp("replay", "Play")}
        onClick={playOrPause}
      />
      <IconButton
        icon={mdiChevronRight}
        class="button"
        data-repeats
        label={t("Step forward")}
        aria-disabled={step.value === lastStep}
        onClick={() => stepBy(1)}
      />
      <input
        type="range"
        aria-label={t("Position in the round")}
        max={lastStep}
        value={step.value}
        onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

/** Steps with the arrow keys, unless a dialog or the slider is using them. */
function useArrowKeys(stepBy: (distance: number) => void): void {
  useLayoutEffect(() => {
    function onKey({ key, target, altKey, metaKey }: KeyboardEvent): void {
      const isInUse = document.querySelector("dialog[open]") || target instanceof HTMLInputElement;
      if (isInUse || altKey || metaKey) return;
      if (key === "ArrowRight") stepBy(1);
      if (key === "ArrowLeft") stepBy(-1);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

import { mdiChevronLeft, mdiChevronRight, mdiPause, mdiPlay } from "@mdi/js";
import { useLayoutEffect } from "preact/hooks";
import { t, tp } from "../../i18n/translate";
import { IconButton } from "../../ui/Button";
import type { Playback } from "./playback";

export function PlaybackControls({ playback }: { playback: Playback }) {
  const { step, lastStep, line, place, isAtEnd, isPlaying, goTo, stepBy, playOrPause } = playback;
  const isBetter = line.value?.isBetter;
  useArrowKeys(playback);
  return (
    <div class="controls">
      <IconButton
        icon={mdiChevronLeft}
        class="button"
        data-repeats
        label={t("Step back")}
        aria-disabled={step.value === 0 && !(isBetter && place.value)}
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
        aria-disabled={isBetter ? isAtEnd.value : step.value === lastStep}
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

/** Left and right go by a play, and up and down by a turn, unless a dialog or the slider is using them. */
function useArrowKeys({ stepBy, turnBy }: Playback): void {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const { key, target, altKey, metaKey } = event;
      const isInUse = document.querySelector("dialog[open]") || target instanceof HTMLInputElement;
      if (isInUse || altKey || metaKey) return;
      if (key === "ArrowRight") stepBy(1);
      if (key === "ArrowLeft") stepBy(-1);
      // A menu and a note's words need these two for themselves.
      const isScrolled = target instanceof Element && target.matches("select, .words");
      if (isScrolled || (key !== "ArrowUp" && key !== "ArrowDown")) return;
      event.preventDefault();
      turnBy(key === "ArrowUp" ? -1 : 1);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

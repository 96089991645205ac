import { useState } from "preact/hooks";
import { csrfToken } from "../../device/api";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { useReplay } from "./context";

/** Opens a table with the cards as they lie in the replay, or once it is over, as they began. */
export function PlayFromHere({ state }: { state: State }) {
  const { step, lastStep, goTo } = useReplay().playback;
  const [isOpen, setIsOpen] = useState(false);
  const isOver = step.value === lastStep;
  const title = isOver ? t("Try this deal again") : t("Play from here");
  function open(): void {
    // It is the real round that goes on, so a better turn must leave the board.
    goTo(step.value);
    setIsOpen(true);
  }
  return (
    <>
      <Button class="play-on" onClick={open}>
        {title}
      </Button>
      {isOpen && (
        <Dialog title={title} onClose={() => setIsOpen(false)}>
          <p>
            {t(
              "You play against the computer, with the same cards. It is left out of your record.",
            )}
          </p>
          <RetryForm state={state} step={isOver ? 0 : step.value} label={t("Start playing")} />
        </Dialog>
      )}
    </>
  );
}

/** Offers the seats that have cards at `step`: first the viewer's own, or else whose turn it is. */
export function RetryForm({ state, step, label }: { state: State; step: number; label: string }) {
  const { page, path, playback } = useReplay();
  const { open_hands, turn } = playback.steps[step] as State;
  const hasCards = (seat: number | null) => !!open_hands?.[seat ?? -1]?.length;
  const own = page.replay.seat;
  return (
    <form class="actions retry" method="post" action={`${path}/again`}>
      <input type="hidden" name="csrfmiddlewaretoken" value={csrfToken()} />
      <input type="hidden" name="step" value={step} />
      <select name="seat" aria-label={t("Whose cards to play")}>
        {state.seats.map(
          ({ name }, seat) =>
            hasCards(seat) && (
              <option key={seat} value={seat} selected={seat === (hasCards(own) ? own : turn)}>
                {seat === own ? t("My cards") : t("As {name}", { name: name ?? "" })}
              </option>
            ),
        )}
      </select>
      <button type="submit" class="button primary">
        {label}
      </button>
    </form>
  );
}

import { Dialog } from "../ui/Dialog";
import { type Settings, settings, toggle } from "./settings";
import { closeOverlay, connection } from "./store";
import { isHost, type State } from "./types";

const SWITCHES: Record<keyof Settings, string> = {
  sound: "Sound and vibration",
  chat: "Chat and nudges",
  motion: "Moving cards",
  sortIntoRuns: "Sort my hand into runs",
  askBeforeEnding: "Ask before I end a turn with a play still open",
  letterKeys: "Letter keys: E ends the turn, U undoes, H hints, L shows the plays",
};
const PACES = ["relaxed", "normal", "fast", "instant"] as const;

export function Preferences({ state }: { state: State }) {
  const setsPace = isHost(state) && state.seats.some((seat) => seat.kind !== "human");
  return (
    <Dialog title="Settings" onClose={closeOverlay}>
      <div class="scrolls preferences">
        {setsPace && (
          <fieldset class="field">
            <legend>How fast computers play</legend>
            <div class="choices segments">
              {PACES.map((pace) => (
                <label key={pace}>
                  <input
                    type="radio"
                    name="pace"
                    checked={state.pace === pace}
                    onChange={() => connection.send({ type: "pace", pace })}
                  />
                  {pace.charAt(0).toUpperCase() + pace.slice(1)}
                </label>
              ))}
            </div>
          </fieldset>
        )}
        <div class="choices">
          {(Object.keys(SWITCHES) as (keyof Settings)[]).map((name) => (
            <label key={name}>
              <input type="checkbox" checked={settings.value[name]} onChange={() => toggle(name)} />
              {SWITCHES[name]}
            </label>
          ))}
        </div>
      </div>
    </Dialog>
  );
}

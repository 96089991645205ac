import { type Settings, settings, toggleSetting } from "../../device/settings";
import { t, tp } from "../../i18n/translate";
import { isHost } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Dialog } from "../../ui/Dialog";

const switchLabels = (): Record<keyof Settings, string> => ({
  sound: t("Sound and vibration"),
  chat: t("Chat and nudges"),
  motion: t("Moving cards"),
  sortIntoRuns: t("Sort my hand into runs"),
  askBeforeEnding: t("Ask before I end a turn with a play still open"),
  letterKeys: t("Letter keys: E ends the turn, U undoes, H hints, L shows the plays"),
});

const paces = (): [State["pace"], string][] => [
  ["relaxed", tp("pace", "Relaxed")],
  ["normal", tp("pace", "Normal")],
  ["fast", tp("pace", "Fast")],
  ["instant", tp("pace", "Instant")],
];

export function SettingsDialog({ state }: { state: State }) {
  const { send, closeOverlay } = useSession();
  const switches = switchLabels();
  const setsPace = isHost(state) && state.seats.some((seat) => seat.kind !== "human");
  return (
    <Dialog title={t("Settings")} onClose={closeOverlay}>
      <div class="scrolls preferences">
        {setsPace && (
          <fieldset class="field">
            <legend>{t("How fast computers play")}</legend>
            <div class="choices segments">
              {paces().map(([pace, label]) => (
                <label key={pace}>
                  <input
                    type="radio"
                    name="pace"
                    checked={state.pace === pace}
                    onChange={() => send({ type: "pace", pace })}
                  />
                  {label}
                </label>
              ))}
            </div>
          </fieldset>
        )}
        <div class="choices">
          {(Object.keys(switches) as (keyof Settings)[]).map((name) => (
            <label key={name}>
              <input
                type="checkbox"
                checked={settings.value[name]}
                onChange={() => toggleSetting(name)}
              />
              {switches[name]}
            </label>
          ))}
        </div>
      </div>
    </Dialog>
  );
}

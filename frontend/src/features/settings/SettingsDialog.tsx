import { hasUsedKeys } from "../../board/keyboard";
import { rememberPace } from "../../device/pace";
import { type Switch, settings, toggleSetting } from "../../device/settings";
import { t, tp } from "../../i18n/translate";
import { hasOtherPeople, may } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Dialog } from "../../ui/Dialog";
import { LanguageSwitch } from "../../ui/LanguageSwitch";
import { Appearance } from "./Appearance";

/** The switches that make a difference at this table, on this device. */
function switchesFor(state: State): [Switch, string][] {
  const plays = state.you !== null;
  const hasKeyboard = matchMedia("(any-pointer: fine)").matches || hasUsedKeys();
  const all: [Switch, string, boolean][] = [
    ["dimming", t("Dim the cards that I can’t play"), plays],
    [
      "englishLetters",
      t("Show the English letters on the cards: A, K, Q and J"),
      document.documentElement.lang !== "en",
    ],
    ["sound", t("Play sounds, and vibrate"), true],
    ["readAloud", t("Read aloud the turn, the plays and hints"), "speechSynthesis" in window],
    ["motion", t("Show cards moving"), true],
    ["chat", t("Show chat and nudges"), hasOtherPeople(state)],
    [
      "askBeforeEnding",
      t("Ask before I end my turn, if I can still play"),
      plays && state.host !== null,
    ],
    [
      "letterKeys",
      t("Use letter keys: E ends my turn, U undoes, H hints, L lists the plays"),
      hasKeyboard,
    ],
  ];
  return all.flatMap(([name, label, applies]) => (applies ? [[name, label]] : []));
}

const paces = (): [State["pace"], string][] => [
  ["relaxed", tp("pace", "Relaxed")],
  ["normal", tp("pace", "Normal")],
  ["fast", tp("pace", "Fast")],
  ["instant", tp("pace", "Instant")],
];

export function SettingsDialog({ state }: { state: State }) {
  const { send, closeOverlay } = useSession();
  const setsPace =
    may(state, "pace") && !state.days && state.seats.some((seat) => seat.kind !== "human");
  return (
    <Dialog title={t("Settings")} onClose={closeOverlay}>
      <div class="scrolls preferences">
        <Appearance />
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
                    onChange={() => {
                      rememberPace(pace);
                      send({ type: "pace", pace });
                    }}
                  />
                  {label}
                </label>
              ))}
            </div>
          </fieldset>
        )}
        <div class="choices">
          {switchesFor(state).map(([name, label]) => (
            <label key={name}>
              <input
                type="checkbox"
                checked={settings.value[name]}
                onChange={() => toggleSetting(name)}
              />
              {label}
            </label>
          ))}
        </div>
        <LanguageSwitch />
      </div>
    </Dialog>
  );
}

import { mdiFullscreen } from "@mdi/js";
import { t } from "../../i18n/translate";
import type { TelevisionPage } from "../../protocol/pages";
import { IconButton } from "../../ui/Button";
import { ConnectedScreen } from "../common/ConnectedScreen";
import { Arrivals } from "./Arrivals";
import { Game } from "./Game";

/** A table for a whole room to watch. Nobody is at its keyboard, so it has no dialogs. */
export function TelevisionScreen({ page }: { page: TelevisionPage }) {
  return (
    <ConnectedScreen>
      {(state) => (
        <>
          {state.round ? (
            // Each table has its own commitment. A new key has everything measured again.
            <Game key={state.fairness.commitment} state={state} />
          ) : (
            <Arrivals state={state} page={page} />
          )}
          {document.fullscreenEnabled && (
            <IconButton
              icon={mdiFullscreen}
              class="full-screen"
              label={t("Full screen")}
              onClick={() => document.documentElement.requestFullscreen()}
            />
          )}
        </>
      )}
    </ConnectedScreen>
  );
}

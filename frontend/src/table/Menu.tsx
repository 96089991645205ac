import {
  mdiAccountMultiple,
  mdiBookOpenVariant,
  mdiCardsPlaying,
  mdiCellphoneLink,
  mdiCog,
  mdiExitToApp,
  mdiFlagCheckered,
  mdiFormatListBulleted,
  mdiHome,
} from "@mdi/js";
import { HouseRules } from "../room/HouseRules";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { rematch } from "./match";
import { isPractice, page } from "./page";
import { closeOverlay, openOverlay } from "./store";
import { isAlone, isHost, isPerson, type State } from "./types";

export function Menu({ state }: { state: State }) {
  const seated = state.you !== null && !isPractice;
  const inPlay = seated && state.phase !== "finished";
  return (
    <Dialog
      title={isPractice ? "Practice" : `${state.rules_name} · ${page.code}`}
      onClose={closeOverlay}
    >
      <div class="scrolls menu-items">
        {!isPractice && <HouseRules state={state} />}
        {seated && isAlone(state) && (
          <Item
            icon={mdiCardsPlaying}
            label="New deal"
            run={() => (inPlay ? openOverlay("newDeal") : rematch())}
          />
        )}
        {!isPractice && (
          <Item icon={mdiAccountMultiple} label="Players" run={() => openOverlay("players")} />
        )}
        <Item
          icon={mdiFormatListBulleted}
          label="This round’s plays"
          run={() => openOverlay("log")}
        />
        <Item icon={mdiCog} label="Settings" run={() => openOverlay("settings")} />
        <a class="button" href={isPractice ? "/rules" : `/rules?table=${page.code}`}>
          <Icon path={mdiBookOpenVariant} /> How to play
        </a>
        {inPlay && (
          <a class="button" href={`/account/device?table=${page.code}`}>
            <Icon path={mdiCellphoneLink} /> Continue on another device
          </a>
        )}
        <a class="button" href="/">
          <Icon path={mdiHome} /> Home{inPlay && " (your seat is kept)"}
        </a>
        {inPlay && isHost(state) && (!isAlone(state) || state.results.length > 0) && (
          <Item icon={mdiFlagCheckered} label="Stop the match" run={() => openOverlay("stop")} />
        )}
        {inPlay &&
          state.seats.some((seat, number) => isPerson(seat) && !state.yours.includes(number)) && (
            <Item icon={mdiExitToApp} label="Leave the game" run={() => openOverlay("leave")} />
          )}
      </div>
    </Dialog>
  );
}

function Item({ icon, label, run }: { icon: string; label: string; run: () => unknown }) {
  return (
    <button type="button" class="button" onClick={run}>
      <Icon path={icon} /> {label}
    </button>
  );
}

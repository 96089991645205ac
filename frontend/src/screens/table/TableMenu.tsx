import {
  mdiAccountGroup,
  mdiAccountMultiple,
  mdiBell,
  mdiCardsPlaying,
  mdiCellphoneLink,
  mdiExitToApp,
  mdiFlagCheckered,
  mdiHome,
  mdiPodium,
  mdiTelevision,
  mdiTrophy,
} from "@mdi/js";
import { ChangeCall, JoinCall } from "../../features/calls/CallLinks";
import { useMatch } from "../../features/match/match";
import { HouseRules } from "../../features/rules/HouseRules";
import { t } from "../../i18n/translate";
import { hasOtherPeople, isAlone, may } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Dialog } from "../../ui/Dialog";
import { MenuItem, MenuLink } from "../../ui/MenuItem";
import { CommonMenuItems } from "../common/CommonMenuItems";

export function TableMenu({ state }: { state: State }) {
  const { openOverlay, closeOverlay } = useSession();
  const { page, rematch } = useMatch();
  const inPlay = state.you !== null && state.phase !== "finished";
  const mayDealAgain = isAlone(state) && may(state, "rematch");
  // Once the strangers have left, stopping wins, and leaving would throw that win away.
  const offersLeave = hasOtherPeople(state) || (state.strangers && !may(state, "stop"));
  return (
    <Dialog title={`${state.rules_name} · ${page.code}`} onClose={closeOverlay}>
      <div class="scrolls menu-items">
        <HouseRules state={state} />
        <JoinCall />
        {mayDealAgain && (
          <MenuItem
            icon={mdiCardsPlaying}
            label={t("New deal")}
            run={() => (inPlay ? openOverlay("newDeal") : rematch())}
          />
        )}
        <MenuItem
          icon={mdiAccountMultiple}
          label={t("Players")}
          run={() => openOverlay("players")}
        />
        <MenuItem icon={mdiTrophy} label={t("Score sheet")} run={() => openOverlay("scores")} />
        <MenuItem
          icon={mdiTelevision}
          label={t("Show on a television")}
          run={() => openOverlay("television")}
        />
        <CommonMenuItems rulesUrl={`/rules?table=${page.code}`} />
        {inPlay && (
          <MenuLink
            icon={mdiCellphoneLink}
            label={t("Continue on another device")}
            href={`/account/device?table=${page.code}`}
          />
        )}
        {inPlay && (state.days || hasOtherPeople(state)) && (
          <MenuLink
            icon={mdiBell}
            label={t("Notifications")}
            href={`/notifications?table=${page.code}`}
          />
        )}
        {page.tournament ? (
          <MenuLink
            icon={mdiPodium}
            label={t("Standings")}
            href={`/tournaments/${page.tournament}`}
          />
        ) : (
          page.club && (
            <MenuLink icon={mdiAccountGroup} label={t("Back to the club")} href={page.club.url} />
          )
        )}
        <MenuLink
          icon={mdiHome}
          label={inPlay ? t("Home (your seat is kept)") : t("Home")}
          href="/"
        />
        {may(state, "stop") && (!mayDealAgain || state.results.length > 0) && (
          <MenuItem
            icon={mdiFlagCheckered}
            label={t("Stop the match")}
            run={() => openOverlay("stop")}
          />
        )}
        {may(state, "leave") && offersLeave && (
          <MenuItem
            icon={mdiExitToApp}
            label={t("Leave the game")}
            run={() => openOverlay("leave")}
          />
        )}
        {hasOtherPeople(state) && <ChangeCall />}
      </div>
    </Dialog>
  );
}

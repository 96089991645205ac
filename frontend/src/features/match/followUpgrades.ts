import { idleSeconds } from "../../device/activity";
import { reloadIfUpgraded } from "../../device/upgrades";
import { isYourTurn } from "../../protocol/selectors";
import type { Session } from "../../session/session";

const LEAST_IDLE_SECONDS = 2;

/** After an upgrade, reloads the table once that would interrupt nothing and cost no time. */
export function followUpgrades(session: Session): void {
  const { state, status, inFlight, selection, overlay } = session;
  function isSafe(): boolean {
    const isOnTheClock = state.value?.clock && isYourTurn(state.value);
    const isBusy = inFlight.value.length || selection.value || overlay.value || isOnTheClock;
    return status.online.value && !isBusy && idleSeconds() > LEAST_IDLE_SECONDS;
  }
  session.onFrame((frame) => frame.type === "pong" && reloadIfUpgraded(frame.build, isSafe));
}

import { t } from "../../i18n/translate";
import { isPerson, may } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";

/** Answers who is at the table just now, from the latest "company" frame. */
export function usePresence(state: State) {
  const presence = useSession().presence.value;

  function isAway(number: number): boolean {
    const seat = state.seats[number];
    if (!seat || !isPerson(seat) || state.yours.includes(number)) return false;
    return !!presence && !presence.present.includes(number);
  }

  /** Why a person is not playing their own seat, or "" if they are. */
  function absenceLabel(number: number): string {
    if (state.seats[number]?.stand_in) return t("Smart plays");
    // In a slow game, being away is usual.
    return isAway(number) && !state.days ? t("away") : "";
  }

  /** Whether the seat's owner has been away, or has stalled, for long enough to let Smart play. */
  const mayStandIn = (number: number) =>
    may(state, "stand_in") &&
    state.seats[number]?.kind === "human" &&
    !state.yours.includes(number) &&
    !!presence?.overdue.includes(number);

  /** Whether a nudge would reach them. In a slow game, an open tab may be a forgotten one. */
  const canBeNudged = (number: number) =>
    !presence?.just_nudged.includes(number) &&
    (!!presence?.reachable.includes(number) || (!state.days && !isAway(number)));

  /** That seat, and any others that are played on the same device. */
  const onTheDeviceOf = (number: number) =>
    presence?.shared_devices.find((seats) => seats.includes(number)) ?? [number];

  /** Whether any player may take over as host. */
  const isHostGone =
    state.host !== null &&
    (state.days ? !!presence?.overdue.includes(state.host) : isAway(state.host));

  return { canBeNudged, isHostGone, isAway, absenceLabel, mayStandIn, onTheDeviceOf };
}

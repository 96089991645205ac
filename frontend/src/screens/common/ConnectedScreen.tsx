import type { ComponentChildren } from "preact";
import { Announcer } from "../../features/log/Announcer";
import { SiteNotice } from "../../features/notices/SiteNotice";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";

/** After this many failures with no answer, the page stops saying that it is connecting. */
const FAILURES_BEFORE_ADVICE = 4;

interface Props {
  /** Shown under the site's notice. */
  notices?: (state: State) => ComponentChildren;
  children: (state: State) => ComponentChildren;
}

/**
 * Wraps a screen that has a socket: waits for a state, and shows notices and connection trouble.
 */
export function ConnectedScreen({ notices, children }: Props) {
  const session = useSession();
  const { online, failures, refusal } = session.status;
  const state = session.state.value;
  return (
    <>
      <div class={online.value ? "live" : "live offline"}>
        {state && (
          <aside class="alerts" aria-label={t("Notices")} aria-live="polite">
            <SiteNotice text={session.siteNotice.value} />
            {notices?.(state)}
          </aside>
        )}
        {state && children(state)}
      </div>
      <Announcer />
      {!online.value && (
        <p class="connection" role="status">
          {refusal.value ||
            (state
              ? reconnectingMessage(session.inFlight.value.length)
              : connectingMessage(failures.value))}
        </p>
      )}
    </>
  );
}

const reconnectingMessage = (unsent: number) =>
  unsent ? t("Reconnecting… Your last play will be sent then.") : t("Reconnecting…");

const connectingMessage = (failures: number) =>
  failures < FAILURES_BEFORE_ADVICE
    ? t("Connecting…")
    : t("Can’t connect. The site is down, or this network or a proxy blocks WebSockets.");

import { mdiEye } from "@mdi/js";
import type { RequestFrame } from "../protocol/generated";
import { connection } from "../table/store";
import { isPerson, isYou, type State } from "../table/types";
import { nameOf } from "../table/words";
import { Icon } from "../ui/Icon";
import { company, siteNotice, useSecondsSince } from "./company";
import { SeatNotices } from "./SeatNotices";
import { SiteNotice } from "./SiteNotice";

/** Above the table or the waiting room. */
export function Alerts({ state }: { state: State }) {
  return (
    <aside class="alerts" aria-label="Notices" aria-live="polite">
      <SiteNotice text={siteNotice.value} />
      <Notices state={state} />
    </aside>
  );
}

/** What must not be missed, so the score shows it too. */
export function Notices({ state }: { state: State }) {
  const [request] = company.value?.requests ?? [];
  return (
    <>
      {company.value?.inspected && (
        <div class="alert">
          <Icon path={mdiEye} />
          <p>
            {state.open_hands
              ? "The players are told that you can see every hand."
              : "An admin is watching, and can see every hand."}
          </p>
        </div>
      )}
      <SeatNotices state={state} />
      {request && <Request state={state} request={request} />}
    </>
  );
}

function Request({ state, request }: { state: State; request: RequestFrame }) {
  const wait = Math.ceil(-useSecondsSince(request.admit_from));
  const answer = (type: "admit" | "decline") => connection.send({ type, request: request.id });
  const seat = state.seats[request.seat];
  const name = nameOf(state, request.seat);
  return (
    <div class="alert">
      <p>
        {!seat || !isPerson(seat) ? (
          <>
            <bdi>{request.name}</bdi> asks to take over from {name}.
          </>
        ) : isYou(state, request.seat) ? (
          "Another browser asks for your seat. Is that you?"
        ) : state.yours.includes(request.seat) ? (
          `Another browser asks for ${name}’s seat and cards. Is that ${name}?`
        ) : (
          `Someone says they are ${name}, on another browser.${
            state.phase === "playing" ? " Smart would finish this round for them." : ""
          }`
        )}
      </p>
      <button type="button" class="button" disabled={wait > 0} onClick={() => answer("admit")}>
        Let them in{wait > 0 && ` (${wait})`}
      </button>
      <button type="button" class="button" onClick={() => answer("decline")}>
        No
      </button>
    </div>
  );
}

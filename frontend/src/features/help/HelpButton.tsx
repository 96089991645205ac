import { mdiHandHeart } from "@mdi/js";
import { useState } from "preact/hooks";
import { t } from "../../i18n/translate";
import { may } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { Button } from "../../ui/Button";

/** For the host, once there is a game to be helped in. The dialog is fetched when it is wanted. */
export function HelpButton({ state }: { state: State }) {
  const [open, setOpen] = useState<typeof import("./HelpDialog") | null>(null);
  const players = state.seats.filter((seat) => seat.name !== null);
  if (!may(state, "help") || !(players[1] || players[0]?.help)) return null;
  return (
    <>
      <Button icon={mdiHandHeart} onClick={() => import("./HelpDialog").then(setOpen)}>
        {t("Help a player")}
      </Button>
      {open && <open.HelpDialog state={state} onClose={() => setOpen(null)} />}
    </>
  );
}

import { mdiTelevision } from "@mdi/js";
import { ChangeCall } from "../../features/calls/CallLinks";
import { useMatch } from "../../features/match/match";
import { t } from "../../i18n/translate";
import { withElements } from "../../i18n/withElements";
import type { TablePage } from "../../protocol/pages";
import { may, takenSeats } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Button } from "../../ui/Button";
import { ShareButtons } from "../../ui/ShareButtons";

/** Says who can open the link, which depends on how the site is served. */
function Reach({ page }: { page: TablePage }) {
  const farAway = <a href={`/far-away?table=${page.code}`}>{t("Friends farther away?")}</a>;
  switch (page.invite.reach) {
    case "computer":
      return (
        <>
          <strong>{t("Only this computer can open this link.")}</strong>{" "}
          <a href={`/far-away?table=${page.code}`}>{t("Let the others in")}</a>
        </>
      );
    case "network":
      return (
        <>
          <strong>{t("Anyone on this Wi-Fi can open this link.")}</strong> {farAway}
        </>
      );
    case "internet":
      return <strong>{t("Anyone who has this link can open it.")}</strong>;
  }
}

export function Invite({ state }: { state: State }) {
  const { page } = useMatch();
  const { send, openOverlay } = useSession();
  const { url } = page.invite;
  return (
    <section class="panel invite">
      <h2>{t("Invite your friends")}</h2>
      <div class="actions">
        <ShareButtons url={url} isNextStep={takenSeats(state).length < 2} />
      </div>
      <div class="ways-in">
        <img
          src={`/t/${page.firstCode}/qr.svg`}
          alt={t("QR code of the link")}
          width={132}
          height={132}
        />
        <p>
          {withElements(t("Table code {code}"), {
            code: <strong class="code">{page.firstCode}</strong>,
          })}
        </p>
      </div>
      <input readOnly value={url} aria-label={t("Link to this table")} />
      {page.firstCode !== page.code && (
        <p>{t("This same link always leads to your group’s current game.")}</p>
      )}
      <p class="quiet">
        <Reach page={page} />
      </p>
      <Button icon={mdiTelevision} onClick={() => openOverlay("television")}>
        {t("Show on a television")}
      </Button>
      <ChangeCall />
      {may(state, "list") && (
        <button
          type="button"
          class="link"
          onClick={() => send({ type: "list", listed: !state.listed })}
        >
          {state.listed
            ? t("Take it out of the lobby")
            : t("List it in the lobby, for anyone to join or watch")}
        </button>
      )}
    </section>
  );
}

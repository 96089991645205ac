import { useEffect, useState } from "preact/hooks";
import { useMatch } from "../../features/match/match";
import { usePresence } from "../../features/presence/usePresence";
import { ReportButton } from "../../features/strangers/ReportDialog";
import { t } from "../../i18n/translate";
import { isPerson } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { FEEDS_CHANGED } from "../../transport/parts";
import { Avatar } from "../../ui/Avatar";
import { Brand } from "../../ui/Brand";
import { PostButton } from "../../ui/PostButton";
import { Problem } from "../../ui/Problem";
import { useTimeout } from "../../ui/useTimeout";

const OFFER_A_COMPUTER_MS = 10_000;

/** The wait for a quick game, which deals by itself. */
export function QuickRoom({ state }: { state: State }) {
  const isWaiting = state.you !== null && state.phase === "waiting";
  return (
    <div class="page room quick">
      <header class="masthead">
        <Brand>{t("Kings Corner")}</Brand>
      </header>
      <main class="panel">
        {isWaiting ? (
          <Search state={state} />
        ) : (
          <>
            <h1>{t("The search has stopped")}</h1>
            <p>{t("It goes on only while this page is open.")}</p>
            <a class="button primary" href="/lobby">
              {t("Look again")}
            </a>
          </>
        )}
      </main>
    </div>
  );
}

function Search({ state }: { state: State }) {
  const { addNonce, leave } = useMatch();
  const { notice } = useSession();
  const [hasWaited, setHasWaited] = useState(false);
  useEffect(() => void addNonce(), []);
  useTimeout(() => setHasWaited(true), OFFER_A_COMPUTER_MS);
  const { isAway } = usePresence(state);
  const isHere = (seat: State["seats"][number], number: number) =>
    isPerson(seat) && !isAway(number);
  const isAlone = state.seats.filter(isHere).length < 2;
  return (
    <>
      <h1 aria-live="polite">{isAlone ? t("Looking for someone…") : t("Dealing in a moment…")}</h1>
      <ul class="seats">
        {state.seats.map(
          (seat, number) =>
            isHere(seat, number) && (
              <li key={seat.name}>
                <Avatar face={seat.face} />
                <bdi class="who">{seat.name}</bdi>
                <span class="tools">
                  <ReportButton state={state} seat={number} />
                </span>
              </li>
            ),
        )}
      </ul>
      {isAlone && <PeopleAbout />}
      {isAlone && hasWaited && (
        <PostButton action="/lobby/computer" class="button primary">
          {t("Play the computer instead")}
        </PostButton>
      )}
      <Problem text={notice.value} />
      <button type="button" class="link" onClick={leave}>
        {t("Stop looking")}
      </button>
    </>
  );
}

/** The server fills it in, and keeps it current. */
function PeopleAbout() {
  useEffect(() => {
    const tell = () => void document.dispatchEvent(new Event(FEEDS_CHANGED));
    tell();
    return () => void setTimeout(tell);
  }, []);
  return <p class="quiet" id="about" data-feed="lobby" />;
}

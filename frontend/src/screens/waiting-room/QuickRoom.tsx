import { useEffect, useState } from "preact/hooks";
import { useMatch } from "../../features/match/match";
import { ReportButton } from "../../features/strangers/ReportDialog";
import { t, tn } from "../../i18n/translate";
import { isPerson } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Avatar } from "../../ui/Avatar";
import { Brand } from "../../ui/Brand";
import { PostButton } from "../../ui/PostButton";
import { Problem } from "../../ui/Problem";
import { useTimeout } from "../../ui/useTimeout";

const OFFER_A_COMPUTER_MS = 10_000;
const COUNT_EVERY_MS = 5000;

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
  const about = usePeopleAbout();
  const [hasWaited, setHasWaited] = useState(false);
  useEffect(() => void addNonce(), []);
  useTimeout(() => setHasWaited(true), OFFER_A_COMPUTER_MS);
  const isAlone = state.seats.filter(isPerson).length < 2;
  return (
    <>
      <h1 aria-live="polite">{isAlone ? t("Looking for someone…") : t("Dealing in a moment…")}</h1>
      <ul class="seats">
        {state.seats.map(
          (seat, number) =>
            isPerson(seat) && (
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
      {isAlone && (
        <p class="quiet">
          {about === 0 && t("Nobody else is here just now.")}
          {!!about &&
            tn("{count} other person is at a table.", "{count} other people are at tables.", about)}
        </p>
      )}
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

/** Null until the site has said. */
function usePeopleAbout(): number | null {
  const [about, setAbout] = useState<number | null>(null);
  useEffect(() => {
    const count = () =>
      fetch("/api/lobby")
        .then((response) => response.json())
        .then(
          (lobby) => setAbout(lobby.about ?? null),
          () => {},
        );
    count();
    const timer = setInterval(count, COUNT_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return about;
}

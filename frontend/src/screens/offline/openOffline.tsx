/** Starts the engine, and shows the game, the lesson or the puzzle that the address names. */

import { effect } from "@preact/signals";
import { type ComponentChildren, render } from "preact";
import { lastChoices, noteDealt, savedGame, savedGamesChoices } from "../../device/offlineStorage";
import { startDeviceFeedback } from "../../features/feedback/deviceFeedback";
import { noteOnDevice, puzzlesOnDevice, today } from "../../features/streak/streak";
import { t } from "../../i18n/translate";
import type { Lesson, Puzzle } from "../../protocol/pages";
import { createSession, type Session } from "../../session/session";
import { type EngineRequest, startEngine } from "../../transport/engine";
import { createEngineTransport, type EngineTransport } from "../../transport/engineTransport";
import { keepPlays } from "../../transport/keepPlays";
import { mountScreen } from "../common/mountScreen";
import { LessonScreen } from "../lesson/LessonScreen";
import { PuzzleScreen } from "../puzzle/PuzzleScreen";
import { OfflineGameScreen } from "./OfflineGameScreen";

const HOME = "/offline/home";

export async function openOffline(engineUrl: string): Promise<void> {
  const request = await requestFor(location);
  if (!request) return location.replace(HOME);
  say(<p role="status">{t("Starting the game…")}</p>);
  const engine = startEngine(engineUrl);
  let transport: EngineTransport | undefined;
  if (request.type === "deal" || request.type === "resume") {
    whenAnotherTabPlays(() => {
      const reason = t("This game is now open in another tab.");
      engine.stop();
      transport ? transport.close(reason) : sayWithWayBack(reason);
    });
  }

  const opened = await engine.ask(request).catch(() => null);
  if (!opened) return sayWithWayBack(t("The game could not start. Reload the page to try again."));
  if (opened.frame.type === "error") return sayWithWayBack(opened.frame.message);
  if (request.type === "deal") noteDealt(request.form);
  // Now that the new game is saved, a reload must go on with it.
  history.replaceState(null, "", location.pathname);
  transport = createEngineTransport(engine, opened);
  const session = createSession(outlastingAReload(request, opened.about, transport));
  startDeviceFeedback(session);
  mountScreen(session, screenFor(request, opened.about, session, transport));
}

async function requestFor({ pathname, hash }: Location): Promise<EngineRequest | null> {
  const [, page, number] = pathname.split("/");
  if (page === "learn") return { type: "lesson", number: Number(number) };
  if (page === "puzzles")
    return { type: "puzzle", number: number ? Number(number) : null, today: today() };
  const form = lastChoices();
  if (hash === "#deal" && form) return { type: "deal", form };
  const saved = await savedGame();
  return saved ? { type: "resume", saved } : null;
}

/** The engine itself saves only a game. */
function outlastingAReload(request: EngineRequest, about: unknown, transport: EngineTransport) {
  if (request.type === "puzzle") return keepPlays(transport, `puzzle ${(about as Puzzle).number}`);
  if (request.type !== "lesson") return transport;
  return keepPlays(transport, `lesson ${request.number}`, (about as Lesson).steps.length);
}

function screenFor(
  request: EngineRequest,
  about: unknown,
  session: Session,
  transport: EngineTransport,
) {
  if (request.type === "lesson") return <LessonScreen lesson={about as Lesson} />;
  if (request.type !== "puzzle") {
    const form = savedGamesChoices();
    const dealAgain = () => (form ? transport.open({ type: "deal", form }) : location.assign(HOME));
    return <OfflineGameScreen dealAgain={dealAgain} />;
  }
  const puzzle = about as Puzzle;
  const wasSolved = puzzle.isDaily && puzzlesOnDevice().solved.includes(puzzle.today);
  effect(() => {
    if (puzzle.isDaily && session.hint.value) noteOnDevice("hinted", puzzle.today);
    if (puzzle.isDaily && session.confirmed.value?.winners) noteOnDevice("solved", puzzle.today);
  });
  return (
    <PuzzleScreen
      puzzle={puzzle}
      wasSolved={wasSolved}
      streak={<p>{t("Your streak will be brought up to date when you are next online.")}</p>}
      onRestart={() => transport.open(request)}
    />
  );
}

/** The newest tab has the game, so that two never save over each other. */
function whenAnotherTabPlays(listener: () => void): void {
  navigator.locks
    .request("offline-game", { steal: true }, () => new Promise(() => {}))
    .catch(listener);
  // Going back in history can bring back a page whose game has since moved on.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

const say = (content: ComponentChildren) =>
  render(<main class="starting">{content}</main>, document.getElementById("app") as HTMLElement);

const sayWithWayBack = (message: string) =>
  say(
    <>
      <p role="alert">{message}</p>
      <a class="button primary" href={HOME}>
        {t("Back")}
      </a>
    </>,
  );

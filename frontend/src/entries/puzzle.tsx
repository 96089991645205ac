import { readPageJson } from "../device/pageJson";
import { rememberTimeZone } from "../device/timeZone";
import { startDeviceFeedback } from "../features/feedback/deviceFeedback";
import { today } from "../features/streak/streak";
import { loadCatalog } from "../i18n/translate";
import type { PuzzlePage } from "../protocol/pages";
import { mountScreen } from "../screens/common/mountScreen";
import { PuzzleScreen } from "../screens/puzzle/PuzzleScreen";
import { trackStreak } from "../screens/puzzle/trackStreak";
import { createSession } from "../session/session";
import { createPracticeTransport } from "../transport/practiceTransport";

loadCatalog();
const { socket, puzzle } = readPageJson<PuzzlePage>("page");
// A first visit is answered in UTC, where it may be another day.
if (rememberTimeZone() && puzzle.day !== today()) location.reload();
const transport = createPracticeTransport(() => socket);
const session = createSession(transport);
const wasHinted = trackStreak(session, puzzle);
startDeviceFeedback(session);
mountScreen(
  session,
  <PuzzleScreen puzzle={puzzle} wasHinted={wasHinted} onRestart={transport.restart} />,
);

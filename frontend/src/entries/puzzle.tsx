import { readPageJson } from "../device/pageJson";
import { rememberTimeZone } from "../device/timeZone";
import { startDeviceFeedback } from "../features/feedback/deviceFeedback";
import { withGuest } from "../features/match/guest";
import { sendPuzzlesOnDevice, today } from "../features/streak/streak";
import type { PuzzlePage } from "../protocol/pages";
import { mountScreen } from "../screens/common/mountScreen";
import { PuzzleScreen } from "../screens/puzzle/PuzzleScreen";
import { StreakLine } from "../screens/puzzle/StreakLine";
import { createSession } from "../session/session";
import { keepPlays } from "../transport/keepPlays";
import { createPracticeTransport } from "../transport/practiceTransport";

const { socket, puzzle, wasSolved, hasUser } = readPageJson<PuzzlePage>("page");
// A first visit is answered in UTC, where it may be another day.
if (rememberTimeZone() && puzzle.today !== today()) location.reload();
else sendPuzzlesOnDevice().then((wasNews) => wasNews && location.reload());
const transport = createPracticeTransport(() => socket);
const session = createSession(
  keepPlays(hasUser ? transport : withGuest(transport), `puzzle ${puzzle.number}`),
);
startDeviceFeedback(session);
mountScreen(
  session,
  <PuzzleScreen
    puzzle={puzzle}
    wasSolved={wasSolved}
    streak={<StreakLine />}
    onRestart={transport.restart}
  />,
);

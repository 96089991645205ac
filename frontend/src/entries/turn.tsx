import { readPageJson } from "../device/pageJson";
import { startDeviceFeedback } from "../features/feedback/deviceFeedback";
import type { TurnPage } from "../protocol/pages";
import { mountScreen } from "../screens/common/mountScreen";
import { TurnScreen } from "../screens/turn/TurnScreen";
import { createSession } from "../session/session";
import { keepPlays } from "../transport/keepPlays";
import { createPracticeTransport } from "../transport/practiceTransport";

const { socket, ...page } = readPageJson<TurnPage>("page");
const transport = createPracticeTransport(() => socket);
const session = createSession(keepPlays(transport, socket));
startDeviceFeedback(session);
mountScreen(session, <TurnScreen {...page} onRestart={transport.restart} />);

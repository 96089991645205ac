import { readPageJson } from "../device/pageJson";
import { startDeviceFeedback } from "../features/feedback/deviceFeedback";
import type { LessonPage } from "../protocol/pages";
import { mountScreen } from "../screens/common/mountScreen";
import { LessonScreen } from "../screens/lesson/LessonScreen";
import { createSession } from "../session/session";
import { keepPlays } from "../transport/keepPlays";
import { createPracticeTransport } from "../transport/practiceTransport";

const { socket, lesson } = readPageJson<LessonPage>("page");
const transport = createPracticeTransport((stepsDone) => `${socket}/${stepsDone}`);
const session = createSession(keepPlays(transport, `lesson ${lesson.number}`, lesson.steps.length));
startDeviceFeedback(session);
mountScreen(session, <LessonScreen lesson={lesson} />);

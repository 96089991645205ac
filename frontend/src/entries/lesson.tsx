import { readPageJson } from "../device/pageJson";
import { startDeviceFeedback } from "../features/feedback/deviceFeedback";
import type { LessonPage } from "../protocol/pages";
import { mountScreen } from "../screens/common/mountScreen";
import { LessonScreen } from "../screens/lesson/LessonScreen";
import { createSession } from "../session/session";
import { createPracticeTransport } from "../transport/practiceTransport";

const { socket, lesson } = readPageJson<LessonPage>("page");
const session = createSession(createPracticeTransport((stepsDone) => `${socket}/${stepsDone}`));
startDeviceFeedback(session);
mountScreen(session, <LessonScreen lesson={lesson} />);

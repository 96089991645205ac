import { readPageJson } from "../device/pageJson";
import { startChatSounds } from "../features/chat/chatSounds";
import { createChatStore } from "../features/chat/chatStore";
import { startDeviceFeedback } from "../features/feedback/deviceFeedback";
import { createMatch } from "../features/match/match";
import { loadCatalog } from "../i18n/translate";
import type { TablePage } from "../protocol/pages";
import { mountScreen } from "../screens/common/mountScreen";
import { TableScreen } from "../screens/table/TableScreen";
import { createSession } from "../session/session";
import { createSocketTransport } from "../transport/socketTransport";

loadCatalog();
const page = readPageJson<TablePage>("page");
const session = createSession(createSocketTransport(page.socket));
const chat = createChatStore(session);
startDeviceFeedback(session);
startChatSounds(session, chat);
mountScreen(session, <TableScreen match={createMatch(session, page)} chat={chat} />);

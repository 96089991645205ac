import { computed, effect } from "@preact/signals";
import { readPageJson } from "../device/pageJson";
import { startChatSounds } from "../features/chat/chatSounds";
import { createChatStore } from "../features/chat/chatStore";
import { startDeviceFeedback } from "../features/feedback/deviceFeedback";
import { followUpgrades } from "../features/match/followUpgrades";
import { createMatch } from "../features/match/match";
import { noteVisitedTable } from "../features/notices/gameAlerts";
import { startPush } from "../features/notifications/push";
import { reportSeen } from "../features/seen/reportSeen";
import { openRecapWhenDue } from "../features/slow-games/recap";
import type { TablePage } from "../protocol/pages";
import { isAlone } from "../protocol/selectors";
import { mountScreen } from "../screens/common/mountScreen";
import { loadPeopleParts } from "../screens/table/loadPeopleParts";
import { TableScreen } from "../screens/table/TableScreen";
import { createSession } from "../session/session";
import { createSocketTransport } from "../transport/socketTransport";

const page = readPageJson<TablePage>("page");
const session = createSession(createSocketTransport(page.socket));
const chat = createChatStore(session, page);
startDeviceFeedback(session);
startChatSounds(session, chat);
openRecapWhenDue(session, page);
reportSeen(session, chat, page);
followUpgrades(session);
if (page.club) noteVisitedTable(location.pathname);
// Once it is known to be of use here, so that a game against the computer loads no more.
const hasPeople = computed(() => {
  const state = session.confirmed.value;
  return !!state && (!!state.days || !isAlone(state));
});
effect(() => {
  if (!hasPeople.value) return;
  startPush(page.push);
  loadPeopleParts();
});
mountScreen(session, <TableScreen match={createMatch(session, page)} chat={chat} />);

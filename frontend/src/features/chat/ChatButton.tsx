import { mdiMessageText } from "@mdi/js";
import { t, tn } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Icon } from "../../ui/Icon";
import { useChat } from "./chatStore";

export function ChatButton({ state }: { state: State }) {
  const { openOverlay } = useSession();
  const chat = useChat();
  if (!chat.isAvailable(state)) return null;
  const unread = chat.unread(state).length;
  return (
    <button
      type="button"
      class="chat-button"
      aria-label={unread ? tn("Chat, {count} unread", "Chat, {count} unread", unread) : t("Chat")}
      onClick={() => openOverlay("chat")}
    >
      <Icon path={mdiMessageText} />
      {unread > 0 && <span class="unread">{unread}</span>}
    </button>
  );
}

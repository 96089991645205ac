import { mdiMessageText } from "@mdi/js";
import { t, tn } from "../../i18n/translate";
import { may } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Icon } from "../../ui/Icon";
import { useChat } from "./chatStore";
import { ReactionButtons } from "./ReactionButtons";

export function ChatButton({ state }: { state: State }) {
  const { overlay, openOverlay } = useSession();
  const chat = useChat();
  if (!chat.isAvailable(state)) return null;
  const unread = chat.unread(state).length;
  return (
    <button
      type="button"
      class="chat-button"
      aria-label={unread ? tn("Chat, {count} unread", "Chat, {count} unread", unread) : t("Chat")}
      onClick={() => openOverlay(overlay.value === "chat" ? null : "chat")}
    >
      <Icon path={mdiMessageText} />
      {unread > 0 && <span class="unread">{unread}</span>}
    </button>
  );
}

/** Reactions for the table's top bar, which take one tap. */
export function QuickReactions({ state }: { state: State }) {
  const { send } = useSession();
  if (!useChat().isAvailable(state) || !may(state, "chat")) return null;
  return <ReactionButtons onPick={(text) => send({ type: "chat", text })} />;
}

import type { LineFrame } from "../../protocol/generated";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { ChatMessage } from "./ChatMessage";

/** The newest message, shown over the hand. */
export function ChatBubble(props: { state: State; line: LineFrame }) {
  const { openOverlay } = useSession();
  return (
    <button type="button" class="bubble" onClick={() => openOverlay("chat")}>
      <ChatMessage {...props} />
    </button>
  );
}

import { mdiVolumeOff } from "@mdi/js";
import { useEffect, useRef, useState } from "preact/hooks";
import { t, tp } from "../../i18n/translate";
import { withElements } from "../../i18n/withElements";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { IconButton } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { ChatMessage, isOwnLine } from "./ChatMessage";
import { Composer } from "./Composer";
import { useChat } from "./chatStore";

export function ChatDialog({ state }: { state: State }) {
  const { closeOverlay } = useSession();
  return (
    <Dialog title={t("Chat")} class="chat-dialog" onClose={closeOverlay}>
      <ChatPanel state={state} onReaction={closeOverlay} />
    </Dialog>
  );
}

export function ChatPanel({ state, onReaction }: { state: State; onReaction?: () => void }) {
  const { lines, readUpTo, unread, mutedHere, toggleMute } = useChat();
  const scroller = useRef<HTMLDivElement>(null);
  const newest = lines.value.at(-1)?.id ?? 0;
  const [firstUnread] = useState(() => unread(state)[0]?.id);
  useEffect(() => {
    readUpTo.value = newest;
    scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  }, [newest]);
  return (
    <>
      <div class="lines" ref={scroller} tabindex={0} role="log" aria-label={t("Messages")}>
        {lines.value.map((line) => (
          <p key={line.id} data-new={line.id === firstUnread ? tp("chat", "New") : undefined}>
            <span>
              <ChatMessage state={state} line={line} />
            </span>
            {!isOwnLine(state, line) && (
              <IconButton
                icon={mdiVolumeOff}
                label={t("Mute {name}", { name: line.name })}
                onClick={() => toggleMute(line.author)}
              />
            )}
          </p>
        ))}
        {!lines.value.length && <p class="quiet">{t("Nobody has said anything yet.")}</p>}
      </div>
      {[...mutedHere.value].map(([author, name]) => (
        <button key={author} type="button" class="link" onClick={() => toggleMute(author)}>
          {withElements(t("Unmute {name}"), { name: <bdi>{name}</bdi> })}
        </button>
      ))}
      {state.you === null ? (
        <p class="quiet">{t("Only the players can write here.")}</p>
      ) : (
        <Composer canType={!state.strangers} onReaction={onReaction} />
      )}
    </>
  );
}

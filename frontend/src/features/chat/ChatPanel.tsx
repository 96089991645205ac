import { mdiVolumeOff } from "@mdi/js";
import { useEffect, useRef, useState } from "preact/hooks";
import { t, tp } from "../../i18n/translate";
import { withElements } from "../../i18n/withElements";
import { may } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { IconButton } from "../../ui/Button";
import { useIsInView } from "../../ui/useIsInView";
import { ChatMessage } from "./ChatMessage";
import { Composer } from "./Composer";
import { useChat } from "./chatStore";

export function ChatPanel({ state, onReaction }: { state: State; onReaction?: () => void }) {
  const { lines, readUpTo, unread, isOwnLine, mutedHere, toggleMute } = useChat();
  const scroller = useRef<HTMLDivElement>(null);
  const newest = lines.value.at(-1)?.id ?? 0;
  const [firstUnread] = useState(() => unread(state)[0]?.id);
  const isInView = useIsInView(scroller);
  // The newest line stays in sight, also when the device is turned or its keyboard opens.
  useEffect(() => {
    const list = scroller.current as HTMLElement;
    const observer = new ResizeObserver(() => list.scrollTo(0, list.scrollHeight));
    observer.observe(list);
    return () => observer.disconnect();
  }, [newest]);
  useEffect(() => {
    if (isInView) readUpTo.value = Math.max(readUpTo.value, newest);
  }, [newest, isInView]);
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
      {!may(state, "chat") ? (
        <p class="quiet">{t("You can read this chat, but not write in it.")}</p>
      ) : (
        <Composer canType={!state.strangers} onReaction={onReaction} />
      )}
    </>
  );
}

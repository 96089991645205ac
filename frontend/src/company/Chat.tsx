import { mdiMessageText, mdiSend, mdiVolumeOff } from "@mdi/js";
import { useEffect, useRef, useState } from "preact/hooks";
import type { LineFrame } from "../protocol/generated";
import { settings } from "../table/settings";
import { closeOverlay, connection, notice, openOverlay } from "../table/store";
import { isPerson, type State } from "../table/types";
import { namesOf } from "../table/words";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { lines, mutedHere, readUpTo, toggleMute } from "./chat";

const REACTIONS = ["Hello!", "Nice one!", "Oops!", "So close!", "One moment", "Good game"];

/** Whether there is anyone to talk to, on a device that has not turned chat off. */
export const hasCompany = (state: State) =>
  settings.value.chat &&
  (lines.value.length > 0 ||
    state.seats.some((seat, number) => isPerson(seat) && !state.yours.includes(number)));

const isOwn = (state: State, line: LineFrame) => state.yours.includes(line.seat ?? -1);

function Words({ state, line }: { state: State; line: LineFrame }) {
  const who = <bdi class="speaker">{isOwn(state, line) ? "You" : line.name}</bdi>;
  if (line.nudged !== null) {
    return (
      <>
        {who} nudged {namesOf(state, [line.nudged])}
      </>
    );
  }
  return (
    <>
      {who} <bdi>{line.text}</bdi>
    </>
  );
}

export function Bubble(props: { state: State; line: LineFrame }) {
  return (
    <button type="button" class="bubble" onClick={() => openOverlay("chat")}>
      <Words {...props} />
    </button>
  );
}

export function ChatButton({ state }: { state: State }) {
  if (!hasCompany(state)) return null;
  const unread = lines.value.filter(
    (line) => line.id > readUpTo.value && line.nudged === null && !isOwn(state, line),
  ).length;
  return (
    <button
      type="button"
      class="chat-button"
      aria-label={unread ? `Chat, ${unread} unread` : "Chat"}
      onClick={() => openOverlay("chat")}
    >
      <Icon path={mdiMessageText} />
      {unread > 0 && <span class="unread">{unread}</span>}
    </button>
  );
}

export function ChatDialog({ state }: { state: State }) {
  return (
    <Dialog title="Chat" class="chat-dialog" onClose={closeOverlay}>
      <Chat state={state} onReaction={closeOverlay} />
    </Dialog>
  );
}

export function Chat({ state, onReaction }: { state: State; onReaction?: () => void }) {
  const scroller = useRef<HTMLDivElement>(null);
  const newest = lines.value.at(-1)?.id ?? 0;
  useEffect(() => {
    readUpTo.value = newest;
    scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  }, [newest]);
  return (
    <>
      <div class="lines" ref={scroller} tabindex={0} role="log" aria-label="Messages">
        {lines.value.map((line) => (
          <p key={line.id}>
            <span>
              <Words state={state} line={line} />
            </span>
            {!isOwn(state, line) && (
              <button
                type="button"
                aria-label={`Mute ${line.name}`}
                onClick={() => toggleMute(line.author)}
              >
                <Icon path={mdiVolumeOff} />
              </button>
            )}
          </p>
        ))}
        {!lines.value.length && <p class="quiet">Nobody has said anything yet.</p>}
      </div>
      {[...mutedHere.value].map(([author, name]) => (
        <button key={author} type="button" class="link" onClick={() => toggleMute(author)}>
          Unmute <bdi>{name}</bdi>
        </button>
      ))}
      {state.you === null ? (
        <p class="quiet">Only the players can write here.</p>
      ) : (
        <Composer onReaction={onReaction} />
      )}
    </>
  );
}

function Composer({ onReaction }: { onReaction: (() => void) | undefined }) {
  const [text, setText] = useState("");
  const [refusal, setRefusal] = useState("");

  async function say(words: string): Promise<boolean> {
    const answer = await connection.send({ type: "chat", text: words });
    setRefusal(answer.type === "error" ? answer.message : "");
    if (answer.type === "error") notice.value = "";
    return answer.type !== "error";
  }

  async function submit(event: Event) {
    event.preventDefault();
    setText("");
    // What was refused comes back, unless something new has been typed meanwhile.
    if (!(await say(text))) setText((typed) => typed || text);
  }

  return (
    <form class="composer" onSubmit={submit}>
      <div class="reactions">
        {REACTIONS.map((words) => (
          <button
            key={words}
            type="button"
            class="button"
            onClick={async () => (await say(words)) && onReaction?.()}
          >
            {words}
          </button>
        ))}
      </div>
      <input
        aria-label="Your message"
        placeholder="Say something"
        dir="auto"
        autocomplete="off"
        enterkeyhint="send"
        maxLength={1000}
        required
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit" class="button" aria-label="Send">
        <Icon path={mdiSend} />
      </button>
      <p class="error" role="alert">
        {refusal}
      </p>
    </form>
  );
}

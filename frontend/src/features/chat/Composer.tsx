import { mdiSend } from "@mdi/js";
import { useState } from "preact/hooks";
import { t } from "../../i18n/translate";
import { useSession } from "../../session/context";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { Problem } from "../../ui/Problem";
import { phrases } from "./phrases";
import { ReactionPicture } from "./ReactionPicture";
import { reactions } from "./reactions";

type Props = { canType: boolean; onReaction: (() => void) | undefined };

/** The message box, and the reactions and ready-made phrases above it. */
export function Composer({ canType, onReaction }: Props) {
  const { notice, send } = useSession();
  const [text, setText] = useState("");
  const [refusal, setRefusal] = useState("");

  async function say(words: string): Promise<boolean> {
    const answer = await send({ type: "chat", text: words });
    setRefusal(answer.type === "error" ? answer.message : "");
    if (answer.type === "error") notice.value = "";
    return answer.type !== "error";
  }

  async function submit(event: Event) {
    event.preventDefault();
    setText("");
    // Put a refused message back in the box, unless something new has been typed meanwhile.
    if (!(await say(text))) setText((typed) => typed || text);
  }

  return (
    <form class="composer" onSubmit={submit}>
      <div class="reactions">
        {reactions().map(({ emoji }) => (
          <button
            key={emoji}
            type="button"
            onClick={async () => (await say(emoji)) && onReaction?.()}
          >
            <ReactionPicture text={emoji} />
          </button>
        ))}
      </div>
      <div class="phrases">
        {[...phrases()].map(([words, label]) => (
          <Button key={words} onClick={async () => (await say(words)) && onReaction?.()}>
            {label}
          </Button>
        ))}
      </div>
      {canType && (
        <>
          <input
            aria-label={t("Your message")}
            placeholder={t("Say something")}
            dir="auto"
            autocomplete="off"
            enterkeyhint="send"
            maxLength={1000}
            required
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <button type="submit" class="button" aria-label={t("Send")}>
            <Icon path={mdiSend} />
          </button>
        </>
      )}
      <Problem text={refusal} />
    </form>
  );
}

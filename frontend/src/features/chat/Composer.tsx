import { mdiSend } from "@mdi/js";
import { useState } from "preact/hooks";
import { t } from "../../i18n/translate";
import { useSession } from "../../session/context";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { Problem } from "../../ui/Problem";
import { useChat } from "./chatStore";
import { phrases } from "./phrases";
import { ReactionButtons } from "./ReactionButtons";

type Props = { canType: boolean; onReaction: (() => void) | undefined };

/** The message box, and the reactions and ready-made phrases above it. */
export function Composer({ canType, onReaction }: Props) {
  const { notice, send } = useSession();
  const { draft } = useChat();
  const [refusal, setRefusal] = useState("");

  async function say(words: string): Promise<boolean> {
    const answer = await send({ type: "chat", text: words });
    setRefusal(answer.type === "error" ? answer.message : "");
    if (answer.type === "error") notice.value = "";
    return answer.type !== "error";
  }

  const sayReadyMade = async (words: string) => (await say(words)) && onReaction?.();

  async function submit(event: Event) {
    event.preventDefault();
    const text = draft.value;
    draft.value = "";
    // Put a refused message back in the box, unless something new has been typed meanwhile.
    if (!(await say(text))) draft.value ||= text;
  }

  return (
    <form class="composer" onSubmit={submit}>
      <ReactionButtons onPick={sayReadyMade} />
      <div class="phrases">
        {[...phrases()].map(([words, label]) => (
          <Button key={words} onClick={() => sayReadyMade(words)}>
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
            autofocus={!!draft.peek()}
            value={draft.value}
            onInput={(event) => (draft.value = event.currentTarget.value)}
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

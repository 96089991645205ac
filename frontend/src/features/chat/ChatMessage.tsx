import { mdiEye } from "@mdi/js";
import { t } from "../../i18n/translate";
import { withElements } from "../../i18n/withElements";
import type { LineFrame } from "../../protocol/generated";
import { isYou } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { nameOf } from "../../text/players";
import { Avatar } from "../../ui/Avatar";
import { Icon } from "../../ui/Icon";
import { useChat } from "./chatStore";
import { phrases } from "./phrases";
import { ReactionPicture } from "./ReactionPicture";
import { reactionIn } from "./reactions";

/** One line of chat, or a nudge, with who sent it. */
export function ChatMessage({ state, line }: { state: State; line: LineFrame }) {
  const isOwn = useChat().isOwnLine(state, line);
  const speaker = <bdi class="speaker">{isOwn ? t("You") : line.name}</bdi>;
  if (line.nudged === null)
    return (
      <>
        {line.seat === null ? (
          <Icon path={mdiEye} />
        ) : (
          <Avatar face={state.seats[line.seat]?.face} />
        )}{" "}
        {speaker}{" "}
        {reactionIn(line.text) ? (
          <ReactionPicture text={line.text} />
        ) : (
          <bdi>{phrases().get(line.text) ?? line.text}</bdi>
        )}
      </>
    );
  const sentence = isOwn
    ? t("{you} nudged {name}")
    : isYou(state, line.nudged)
      ? t("{speaker} nudged you")
      : t("{speaker} nudged {name}");
  return <>{withElements(sentence, { you: speaker, speaker, name: nameOf(state, line.nudged) })}</>;
}

import { artUrl } from "../../ui/art";
import { reactionIn } from "./reactions";

/** Nothing, unless the text is a reaction. */
export function ReactionPicture({ text }: { text: string }) {
  const reaction = reactionIn(text);
  return (
    reaction && (
      <img class="reaction" src={artUrl(`${reaction.picture}.svg`)} alt={reaction.label} />
    )
  );
}

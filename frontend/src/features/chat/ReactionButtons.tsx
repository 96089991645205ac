import { ReactionPicture } from "./ReactionPicture";
import { reactions } from "./reactions";

export function ReactionButtons({ onPick }: { onPick: (emoji: string) => unknown }) {
  return (
    <span class="reactions">
      {reactions().map(({ emoji }) => (
        <button key={emoji} type="button" onClick={() => onPick(emoji)}>
          <ReactionPicture text={emoji} />
        </button>
      ))}
    </span>
  );
}

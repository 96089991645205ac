import { mdiCardsClub, mdiCardsDiamond, mdiCardsHeart, mdiCardsSpade, mdiCrown } from "@mdi/js";
import { settings } from "../device/settings";
import { Icon } from "./Icon";

const SHAPES = [mdiCardsHeart, mdiCardsSpade, mdiCardsDiamond, mdiCardsClub, mdiCrown];
const PIECES = Array.from({ length: 45 }, (_, index) => ({
  path: SHAPES[index % SHAPES.length] as string,
  style: {
    left: `${Math.random() * 96}%`,
    fontSize: `${1 + Math.random() * 1.4}rem`,
    animationDelay: `${Math.random() * 1.1}s`,
    animationDuration: `${1.8 + Math.random() * 1.4}s`,
    "--spin": `${Math.random() * 720 - 360}deg`,
  },
}));

/** A shower of suits for the winner. Put it inside a dialog, or the backdrop covers it. */
export function Confetti() {
  if (!settings.value.motion) return null;
  return (
    <div class="confetti">
      {PIECES.map(({ path, style }) => (
        <span key={style.left} style={style}>
          <Icon path={path} />
        </span>
      ))}
    </div>
  );
}

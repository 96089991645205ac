import { artUrl } from "./art";

/** A player's face, one em wide. It is for the eye only, so put their name beside it. */
export function Avatar({ face }: { face: string | null | undefined }) {
  return <img class="avatar" src={artUrl(`${face ?? "robot"}.svg`)} alt="" draggable={false} />;
}

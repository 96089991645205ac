import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { ReplayPage } from "../../protocol/pages";
import type { Playback } from "./playback";
import type { ReviewLoader } from "./review";

export interface Replay {
  page: ReplayPage;
  /** The page's path, under which its review and "try again" are served. */
  path: string;
  playback: Playback;
  reviewLoader: ReviewLoader;
}

export const ReplayContext = createContext<Replay | null>(null);

export const useReplay = () => useContext(ReplayContext) as Replay;

/** The site's Python engine, in a worker. `game/offline/bridge.py` defines what it is asked. */

import type { Frame } from "../protocol/types";

export type EngineRequest =
  | { type: "deal"; form: Record<string, string> }
  | { type: "resume"; saved: string }
  | { type: "lesson"; number: number }
  | { type: "puzzle"; number: number | null; today: string }
  | { type: "send"; command: string }
  | { type: "step" }
  | { type: "think" };

export interface EngineAnswer {
  frame: Frame;
  /** A lesson or a puzzle that has just been opened. */
  about: unknown;
  /** Seconds until a step is due. */
  pause: number | null;
  /** Whether the computer can use that pause to think. */
  thinks: boolean;
  isUnsaved?: boolean;
}

export type Engine = ReturnType<typeof startEngine>;

export function startEngine(engineUrl: string) {
  const worker = new Worker(new URL("../worker/engine-worker.ts", import.meta.url), {
    type: "module",
    name: engineUrl,
  });
  const crashed = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error("The engine's worker did not start."));
  });
  let last: Promise<unknown> = Promise.resolve();

  const exchange = (request: EngineRequest) =>
    new Promise<EngineAnswer>((resolve, reject) => {
      worker.onmessage = ({ data }) =>
        data.failure ? reject(new Error(data.failure)) : resolve(data);
      worker.postMessage(request);
    });

  return {
    /** Requests are answered in order. It rejects if the engine fails or can't start. */
    ask(request: EngineRequest): Promise<EngineAnswer> {
      const answer = last.then(() => Promise.race([exchange(request), crashed]));
      last = answer.catch(() => {});
      return answer;
    },
    stop: () => worker.terminate(),
  };
}

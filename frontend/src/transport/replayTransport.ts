import { signal } from "@preact/signals";
import { t } from "../i18n/translate";
import type { Frame, State } from "../protocol/types";
import type { Transport } from "./transport";

export interface ReplayTransport extends Transport {
  /** The state after each action of the round. */
  readonly steps: State[];
  /** Delivers a step's state, with `changes` laid over it. */
  seek(index: number, changes?: Partial<State>): void;
}

/** A finished round, from the page's own data. Each of `diffs` holds what changed in one step. */
export function createReplayTransport(diffs: Partial<State>[]): ReplayTransport {
  const steps: State[] = [];
  for (const diff of diffs) steps.push({ ...steps.at(-1), ...diff } as State);
  let deliver: (frame: Frame) => void = () => {};

  return {
    steps,
    status: { online: signal(true), failures: signal(0), refusal: signal("") },
    connect(onFrame) {
      deliver = onFrame;
    },
    seek(index, changes) {
      const history = steps
        .slice(0, index + 1)
        .flatMap(({ events }) => events)
        .filter((event) => event.type !== "undo");
      // With one version for every step, the session does not take a jump for missed plays.
      deliver({ ...(steps[index] as State), type: "state", version: 0, history, ...changes });
    },
    async send({ id }) {
      const message = t("This round is over.");
      const refusal: Frame = { type: "error", reply_to: id, code: "forbidden", message };
      deliver(refusal);
      return refusal;
    },
    reconnect() {},
  };
}

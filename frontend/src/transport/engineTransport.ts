import { signal } from "@preact/signals";
import { t } from "../i18n/translate";
import type { Frame } from "../protocol/types";
import type { Engine, EngineAnswer, EngineRequest } from "./engine";
import type { Transport } from "./transport";

export interface EngineTransport extends Transport {
  /** Replaces the table with another. */
  open(request: EngineRequest): Promise<Frame>;
  /** Stops playing, and says why. */
  close(reason: string): void;
}

/** A table that the device plays by itself. `opened` is the engine's answer to opening it. */
export function createEngineTransport(engine: Engine, opened: EngineAnswer): EngineTransport {
  const status = { online: signal(true), failures: signal(0), refusal: signal("") };
  let deliver: (frame: Frame) => void = () => {};
  let nextStep: ReturnType<typeof setTimeout> | undefined;

  function receive({ frame, pause, thinks, isUnsaved }: EngineAnswer): Frame {
    deliver(frame);
    if (frame.type !== "state") return frame;
    const text = isUnsaved ? t("This device has no room to save the game.") : "";
    deliver({ type: "notice", reply_to: null, text });
    clearTimeout(nextStep);
    if (pause !== null) nextStep = setTimeout(() => ask({ type: "step" }), 1000 * pause);
    // If this fails, so will the step, which reports it.
    if (thinks) engine.ask({ type: "think" }).catch(() => {});
    return frame;
  }

  function close(reason: string): void {
    clearTimeout(nextStep);
    engine.stop();
    status.refusal.value = reason;
    status.online.value = false;
  }

  function ask(request: EngineRequest): Promise<Frame> {
    return engine.ask(request).then(receive, (error) => {
      close(t("Something went wrong. Reload the page to go on from your last play."));
      throw error;
    });
  }

  return {
    status,
    connect(onFrame) {
      deliver = onFrame;
      receive(opened);
    },
    send: (command) => ask({ type: "send", command: JSON.stringify(command) }),
    reconnect() {},
    open: ask,
    close,
  };
}

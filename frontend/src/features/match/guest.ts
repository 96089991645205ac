import { problemWith, sendToApi } from "../../device/api";
import type { Transport } from "../../transport/transport";

/** Creates a guest user, unless this browser has a user. Resolves to the reason for a refusal. */
export const becomeGuest = (face?: string) => problemWith(sendToApi("session", { face }));

const RETRY_MS = 1500;

/** Keeps trying for as long as the site can't be reached, or is only busy. */
async function identify(): Promise<void> {
  for (;;) {
    const status = await sendToApi("session", {}).then(
      ({ status }) => status,
      () => 503,
    );
    if (status < 500 && status !== 429) return;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Makes the browser a guest at its first command, so that what it does is kept, but looking is not. */
export function withGuest(transport: Transport): Transport {
  let identified: Promise<void> | undefined;
  return {
    ...transport,
    async send(command) {
      identified ??= identify().then(() => transport.reconnect());
      await identified;
      return transport.send(command);
    },
  };
}

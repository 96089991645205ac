import { problemWith, sendToApi } from "../../device/api";
import type { Transport } from "../../transport/transport";

/** Creates a guest user, unless this browser has a user. Resolves to the reason for a refusal. */
export const becomeGuest = (face?: string) => problemWith(sendToApi("session", { face }));

/** Makes the browser a guest at its first command, so that what it does is kept, but looking is not. */
export function withGuest(transport: Transport): Transport {
  let identified: Promise<void> | undefined;
  return {
    ...transport,
    async send(command) {
      identified ??= becomeGuest().then((refusal) => {
        if (refusal) identified = undefined;
        else transport.reconnect();
      });
      await identified;
      return transport.send(command);
    },
  };
}

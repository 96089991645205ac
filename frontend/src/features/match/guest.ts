import { sendToApi } from "../../device/api";
import { t } from "../../i18n/translate";
import type { Transport } from "../../transport/transport";

/** Creates a guest user, unless this browser has a user. Resolves to the reason for a refusal. */
export async function becomeGuest(face?: string): Promise<string | null> {
  try {
    const response = await sendToApi("session", { face });
    return response.ok ? null : (await response.json()).message;
  } catch {
    return t("The site can't be reached. Try again in a moment.");
  }
}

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

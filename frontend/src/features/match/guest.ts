import { sendToApi } from "../../device/api";
import { t } from "../../i18n/translate";

/** Creates a guest user, unless this browser has a user. Resolves to the reason for a refusal. */
export async function becomeGuest(face?: string): Promise<string | null> {
  try {
    const response = await sendToApi("session", { face });
    return response.ok ? null : (await response.json()).message;
  } catch {
    return t("The site can't be reached. Try again in a moment.");
  }
}

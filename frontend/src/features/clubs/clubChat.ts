import { randomId } from "../../device/randomId";
import { t } from "../../i18n/translate";

/** Sends a club's chat form without leaving the page. A message that fails stays in its box. */
export function sendChatBy(form: HTMLFormElement, onSent: () => unknown): void {
  const box = form.elements.namedItem("text") as HTMLInputElement;
  const problem = form.querySelector(".error") as HTMLElement;
  // The same for each try at one message, so that the server says it once.
  let key = randomId();

  async function send(): Promise<string> {
    const [body, text] = [new FormData(form), box.value];
    body.set("key", key);
    const response = await fetch(form.action, { method: "POST", body, redirect: "error" });
    if (!response.ok) return (await response.json()).message;
    key = randomId();
    if (box.value === text) box.value = "";
    onSent();
    return "";
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    problem.textContent = await send().catch(() =>
      t("The site can’t be reached. Try again in a moment."),
    );
  });
}

import { problemWith } from "../../device/api";
import { randomId } from "../../device/randomId";

/** Sends a club's chat form without leaving the page. A message that fails stays in its box. */
export function sendChatBy(form: HTMLFormElement): void {
  const box = form.elements.namedItem("text") as HTMLInputElement;
  const problem = form.querySelector(".error") as HTMLElement;
  // The same for each try at one message, so that the server says it once.
  let key = randomId();

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const [body, text] = [new FormData(form), box.value];
    body.set("key", key);
    const sent = fetch(form.action, { method: "POST", body, redirect: "error" });
    problem.textContent = await problemWith(sent);
    if (problem.textContent) return;
    key = randomId();
    if (box.value === text) box.value = "";
  });
}

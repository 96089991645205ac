/** Restores a backup, uploading it first if it is a file, and shows how far that has got. */

import { csrfToken } from "../../device/api";
import { randomId } from "../../device/randomId";
import { t } from "../../i18n/translate";

const TRIES_FOR_A_PIECE = 5;

type ShowProgress = (text: string, percent: number) => void;

/** Its message is a sentence from the site, for the host. */
class Refusal extends Error {}

export function restoreBy(form: HTMLFormElement): void {
  const find = <Found extends HTMLElement>(selector: string) =>
    form.querySelector(selector) as Found;
  const picker = find<HTMLInputElement>("[type=file]");
  const button = find<HTMLButtonElement>("button");
  const show: ShowProgress = (text, percent) => {
    find(".restoring").hidden = !text;
    find("[role=status]").textContent = text;
    find<HTMLProgressElement>("progress").value = percent;
    button.disabled = !!text;
    form.toggleAttribute("data-working", !!text);
  };
  // So that a mistyped password does not cost another upload.
  let uploaded: { file: File; id: string } | undefined;

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const fields = new URLSearchParams([...new FormData(form)] as [string, string][]);
    const file = fields.get("backup") ? undefined : picker.files?.[0];
    find(".error").textContent = "";
    try {
      if (file) {
        if (uploaded?.file !== file)
          uploaded = {
            file,
            id: await upload(form, file, Number(picker.dataset.pieceBytes), show),
          };
        fields.set("upload", uploaded.id);
        fields.set("size", String(file.size));
      }
      show(t("Restoring…"), 0);
      const response = await accepted(fetch(form.action, { method: "POST", body: fields }));
      uploaded = undefined;
      location.assign(await follow(response, show));
    } catch (error) {
      show("", 0);
      find(".error").textContent =
        error instanceof Refusal
          ? error.message
          : t("The connection was lost. Reload this page to see whether the backup was restored.");
    }
  });
}

/** Resolves to the upload's id. */
async function upload(form: HTMLFormElement, file: File, pieceBytes: number, show: ShowProgress) {
  const id = randomId();
  const url = new URL(`upload?upload=${id}&size=${file.size}`, form.action);
  for (let offset = 0; offset === 0 || offset < file.size; offset += pieceBytes) {
    show(t("Uploading…"), (100 * offset) / (file.size || 1));
    const send = () =>
      fetch(url, {
        method: "POST",
        headers: {
          "Content-Type": "application/octet-stream",
          "Upload-Offset": String(offset),
          "X-CSRFToken": csrfToken(),
        },
        body: file.slice(offset, offset + pieceBytes),
      });
    await accepted(withRetries(send, TRIES_FOR_A_PIECE));
  }
  return id;
}

const withRetries = (send: () => Promise<Response>, tries: number): Promise<Response> =>
  send().catch(async (error) => {
    if (tries === 1) throw error;
    await new Promise((resolve) => setTimeout(resolve, 2000));
    return withRetries(send, tries - 1);
  });

/** An answer that is a page means that the host is signed out, or that the set-up link is spent. */
async function accepted(request: Promise<Response>): Promise<Response> {
  const response = await request;
  if (response.headers.get("Content-Type")?.startsWith("text/html") && response.status !== 204)
    throw new Refusal(t("That page was out of date. Open it afresh."));
  if (!response.ok) throw new Refusal((await response.json()).message);
  return response;
}

/** Reads the site's lines of progress, and resolves to the page that comes next. */
async function follow(response: Response, show: ShowProgress): Promise<string> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = (unread + chunk.value).split("\n");
    unread = lines.pop() ?? "";
    for (const { percent, next, message } of lines.map((line) => JSON.parse(line))) {
      if (message) throw new Refusal(message);
      if (next) return next;
      show(t("Restoring…"), percent);
    }
  }
  throw new Error("The answer was cut short.");
}

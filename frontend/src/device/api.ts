import { t } from "../i18n/translate";

/** The cookie stays right after a sign-in in another tab, but some proxies hide it from scripts. */
export const csrfToken = () =>
  document.cookie.match(/(?:^|; )kings_corner_csrf=([^;]*)/)?.[1] ??
  document.documentElement.dataset.csrf ??
  "";

/** Sends JSON to the site's API. The request is finished even if the page is left meanwhile. */
export const sendToApi = (path: string, body: unknown, method = "POST") =>
  fetch(`/api/${path}`, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
    body: JSON.stringify(body),
    keepalive: true,
  });

/** Resolves to the reason that a request failed, or to "". */
export const problemWith = (request: Promise<Response>): Promise<string> =>
  request
    .then(async (response) => (response.ok ? "" : (await response.json()).message))
    .catch(() => t("The site can’t be reached. Try again in a moment."));

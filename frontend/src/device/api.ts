export const csrfToken = () =>
  document.cookie.match(/(?:^|; )kings_corner_csrf=([^;]*)/)?.[1] ?? "";

/** Sends JSON to the site's API. The request is finished even if the page is left meanwhile. */
export const sendToApi = (path: string, body: unknown, method = "POST") =>
  fetch(`/api/${path}`, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
    body: JSON.stringify(body),
    keepalive: true,
  });

export const csrfToken = () =>
  document.cookie.match(/(?:^|; )kings_corner_csrf=([^;]*)/)?.[1] ?? "";

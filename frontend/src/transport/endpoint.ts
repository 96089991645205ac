export const IDENTIFY_AGAIN = 4401;
const NOT_ALLOWED = 4403;
const NO_SUCH_TABLE = 4404;

export const socketUrl = (path: string) => location.origin.replace("http", "ws") + path;

/** Whether a socket's close code means that connecting again as it was would not help. */
export const isRefusal = (code: number) =>
  [IDENTIFY_AGAIN, NOT_ALLOWED, NO_SUCH_TABLE].includes(code);

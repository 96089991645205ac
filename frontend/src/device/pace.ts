import { writeCookie } from "./storage";

/** Has this device's next games start with the computers at this speed. The server reads it. */
export const rememberPace = (pace: string) => writeCookie("kings_corner_pace", pace);

export const rememberedPace = () => document.cookie.match(/(?:^|; )kings_corner_pace=(\w+)/)?.[1];

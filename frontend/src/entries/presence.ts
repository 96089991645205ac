/** Keeps a player present at their table while they are on one of its side pages. */

import ReconnectingSocket from "partysocket/ws";
import { isRefusal, socketUrl } from "../transport/endpoint";

const code = document.querySelector<HTMLElement>("[data-table]")?.dataset.table;
const socket = new ReconnectingSocket(socketUrl(`/ws/tables/${code}`));
socket.onclose = (event) => {
  if (isRefusal(event.code)) socket.close();
};

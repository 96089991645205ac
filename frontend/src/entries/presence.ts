/** Keeps a player present at their table while they are on one of its side pages. */

import ReconnectingSocket from "partysocket/ws";

const REFUSALS = [4401, 4403, 4404];

const code = document.querySelector<HTMLElement>("[data-table]")?.dataset.table;
const socket = new ReconnectingSocket(`${location.origin.replace("http", "ws")}/ws/tables/${code}`);
socket.onclose = (event) => {
  if (REFUSALS.includes(event.code)) socket.close();
};

"""Daphne as it comes, doing the least for a move: it sends a state of the usual size to all."""

import json
import sys
from collections import defaultdict
from typing import Any

import msgspec
from daphne.server import Server

STATE: dict[str, Any] = json.loads(sys.argv[1])
tables: defaultdict[str, list[Any]] = defaultdict(list)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    seats = tables[scope["path"]]
    await receive()
    await send({"type": "websocket.accept"})
    seats.append(send)
    await send({"type": "websocket.send", "text": msgspec.json.encode(STATE).decode()})
    while text := (await receive()).get("text"):
        version = msgspec.json.decode(text)["version"] + 1
        for seat in seats:
            frame = msgspec.json.encode(STATE | {"version": version}).decode()
            await seat({"type": "websocket.send", "text": frame})
    seats.remove(send)


def announce() -> None:
    print(f"http://127.0.0.1:{server.listening_addresses[0][1]}", flush=True)


server = Server(application, ["tcp:port=0:interface=127.0.0.1"], ready_callable=announce)
server.run()

"""Prints the JSON Schema of the socket's frames and commands, the source of protocol.ts."""

import json

import msgspec

from game.protocol.frames import Frame
from game.table.commands import Command


class Protocol(msgspec.Struct):
    frame: Frame
    command: Command


schema = msgspec.json.schema(Protocol)
definitions = schema["$defs"]
for definition in definitions.values():
    definition["additionalProperties"] = False
    definition.pop("description", None)
# The server always sends every rule, though a client may leave any out.
definitions["Rules"]["required"] = list(definitions["Rules"]["properties"])
print(json.dumps({**definitions.pop("Protocol"), "$defs": definitions}))

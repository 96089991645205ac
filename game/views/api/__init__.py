"""The HTTP API. docs/bots/protocol.md describes it."""

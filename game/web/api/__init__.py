"""The HTTP API. docs/protocol.md describes it."""

"""Runs the site on Daphne, in this process."""

from collections.abc import Callable
from typing import Any, Final

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop

from config.asgi import application
from game.live.hub import running_hub

# A phone that sleeps leaves its socket open. Only an unanswered ping shows that it is away.
PING_SECONDS: Final = 10


class ListenError(OSError):
    """The address or port could not be had."""


class _Server(Server):  # type: ignore[misc]
    failure: OSError | None = None

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        # Past the size limit, close with a code that says so instead of just hanging up.
        self.ws_factory.setProtocolOptions(failByDrop=False)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.value.socketError
        self.stop()


def run(host: str, port: int, on_listening: Callable[[int], None]) -> None:
    """Serve until stopped. `on_listening` is given the port that was bound."""

    def ready() -> None:
        twisted_loop.call_soon(running_hub)
        on_listening(server.listening_addresses[0][1])

    endpoints = build_endpoint_description_strings(host=host, port=port)
    server = _Server(
        application,
        endpoints,
        ready_callable=ready,
        ping_interval=PING_SECONDS,
        ping_timeout=PING_SECONDS,
    )
    server.run()
    if server.failure:
        raise ListenError(*server.failure.args)

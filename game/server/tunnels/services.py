"""What differs between Tailscale Funnel and Cloudflare: how to run each, and what can go wrong."""

import json
import os
import re
import shutil
import subprocess
import sys
from enum import IntEnum
from typing import Final


class Step(IntEnum):
    """What has to be done, in order, before a tunnel opens."""

    INSTALL = 1
    SIGN_IN = 2
    PERMIT = 3  # on Linux, letting this user control the program
    ALLOW = 4  # at the service's own site
    CONNECT = 5
    DONE = 6


class TunnelError(Exception):
    """Its text says what to do."""

    def __init__(self, remedy: str, step: Step = Step.CONNECT) -> None:
        super().__init__(remedy)
        self.step = step


class Service:
    name: str
    program: str
    other_folders: tuple[str, ...] = ()  # where it may be installed without being on the PATH
    how_to_install: str
    address: re.Pattern[str]  # in the program's output
    # Lines that say how its connection is. With no `connected`, the address is printed once it is.
    connected: re.Pattern[str] | None = None
    disconnected: re.Pattern[str] | None = None
    given_up: re.Pattern[str] | None = None  # It will never connect again, but does not exit.
    approval_link: re.Pattern[str] | None = None  # while it waits for the host to allow it
    is_temporary = False
    # Each is for a pattern in the output of a failure.
    remedies: tuple[tuple[str, Step, str], ...] = ()

    def find(self) -> str:
        """The program's path, if it is ready to open a tunnel. Raises TunnelError."""
        folders = os.pathsep.join([*os.get_exec_path(), *self.other_folders])
        if path := shutil.which(self.program, path=folders):
            return path
        raise TunnelError(
            f"The {self.program} program is not installed. {self.how_to_install}", Step.INSTALL
        )

    def arguments(self, local_url: str) -> list[str]:
        raise NotImplementedError

    def environment(self) -> dict[str, str]:
        return dict(os.environ)

    def is_online(self) -> bool | None:
        """None unless it must be asked. Raises TunnelError if it has to be started again."""
        return None

    def explain(self, output: str) -> TunnelError:
        """What to do about a program that ended after printing this."""
        known = ((step, remedy) for sign, step, remedy in self.remedies if re.search(sign, output))
        step, remedy = next(known, (Step.CONNECT, "Check that this computer is online."))
        return TunnelError(f"{remedy}\n{self.program} said:\n{output}" if output else remedy, step)


class Tailscale(Service):
    name = "Tailscale Funnel"
    program = "tailscale"
    other_folders = (
        "/Applications/Tailscale.app/Contents/MacOS",
        # A program that was running before Tailscale was installed has the earlier PATH.
        *([rf"{os.environ['PROGRAMFILES']}\Tailscale"] if sys.platform == "win32" else []),
    )
    how_to_install = (
        "Get it from https://tailscale.com/download and sign in, which is free."
        " For one evening with no account, use --share cloudflare instead."
    )
    address = re.compile(r"https://[\w.-]+\.ts\.net\b")
    approval_link = re.compile(r"https://login\.tailscale\.com/\S+")
    remedies = (
        (
            "Access denied",
            Step.PERMIT,
            "Let your user control Tailscale, by running: sudo tailscale set --operator=$USER",
        ),
        (
            "HTTPS must be enabled",
            Step.ALLOW,
            "Turn on HTTPS Certificates at https://login.tailscale.com/admin/dns.",
        ),
        (
            "Funnel (is )?not (available|enabled)",
            Step.ALLOW,
            "Your Tailscale account does not allow Funnel yet. Open the link below if there is"
            " one, or choose Add Funnel to policy at https://login.tailscale.com/admin/acls.",
        ),
        (
            "already (exists|serving)|already in use",
            Step.CONNECT,
            "Tailscale is sharing something else at this address. Stop that, or clear all of its"
            " sharing by running: tailscale funnel reset",
        ),
        (
            "shields-up",
            Step.CONNECT,
            "Allow incoming connections, by running: tailscale set --shields-up=false",
        ),
    )

    def find(self) -> str:
        """Also checks the sign-in, which `tailscale funnel` would report as a lack of HTTPS."""
        self.is_online()
        return super().find()

    def is_online(self) -> bool:
        command = [super().find(), "status", "--json"]
        try:
            ran = subprocess.run(command, capture_output=True, timeout=20, env=self.environment())
            status = json.loads(ran.stdout)
            state = status["BackendState"]
        except (subprocess.TimeoutExpired, ValueError, KeyError):
            raise TunnelError(
                "Tailscale is not running. Open its app and sign in, or on Linux run:"
                " sudo systemctl start tailscaled && sudo tailscale up",
                Step.SIGN_IN,
            ) from None
        if state == "NeedsMachineAuth":
            raise TunnelError(
                "Approve this computer at https://login.tailscale.com/admin/machines.", Step.SIGN_IN
            )
        if state != "Running":
            raise TunnelError(
                "Tailscale is signed out or switched off. Sign in from its app, or run:"
                " sudo tailscale up",
                Step.SIGN_IN,
            )
        return bool(status["Self"]["Online"])

    def environment(self) -> dict[str, str]:
        # Outside a terminal, the Mac's program would otherwise try to open its window.
        return os.environ | {"TAILSCALE_BE_CLI": "1"}

    def arguments(self, local_url: str) -> list[str]:
        # Without --bg, the funnel lasts only as long as the program does.
        return ["funnel", local_url]


class Cloudflare(Service):
    name = "Cloudflare Tunnel"
    program = "cloudflared"
    how_to_install = (
        "Get it from https://github.com/cloudflare/cloudflared/releases, or run"
        " `brew install cloudflared` on a Mac, or `winget install Cloudflare.cloudflared` on"
        " Windows. It needs no account."
    )
    # Errors name api.trycloudflare.com, which is not the tunnel.
    address = re.compile(r"https://(?!api\.)[\w-]+\.trycloudflare\.com")
    connected = re.compile("Registered tunnel connection")
    disconnected = re.compile(
        "Retrying connection|Unregistered tunnel|Connection terminated|Serve tunnel error"
    )
    given_up = re.compile("Tunnel not found")
    is_temporary = True
    remedies = (("429|Too Many Requests", Step.CONNECT, "Cloudflare is busy. Wait a few minutes."),)

    def arguments(self, local_url: str) -> list[str]:
        return [
            "tunnel",
            # The host's own settings would win over --url, and could publish another service.
            *("--config", os.devnull),
            "--no-autoupdate",  # which would restart it, and so change the address
            *("--protocol", "auto"),  # or it would not get through a network that blocks UDP
            *("--url", local_url),
        ]

    def environment(self) -> dict[str, str]:
        return {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}


SERVICES: Final[dict[str, Service]] = {"tailscale": Tailscale(), "cloudflare": Cloudflare()}

"""A site whose PATH has the stand-ins for the tunnels' programs."""

import socket
from contextlib import suppress

import httpx

from tests.support import tunnel_programs
from tests.support.services import find, free_port
from tests.support.site import Site
from tests.support.waiting import until


class Tunnels:
    def __init__(self, folder):
        find("caddy", "Caddy (the caddy package)")
        self.folder, self.port = folder / "bin", free_port()
        self.path = tunnel_programs.install(self.folder, self.port)

    def site(self, *options, **more):
        return Site(self.folder.parent, *options, PATH=self.path, PYTHONUTF8="1", **more)

    def behave(self, mode):
        (self.folder / "mode").write_text(mode)

    @property
    def pid(self):
        return int((self.folder / "pid").read_text())

    async def request(self, method, url, headers=None, **options):
        """As a distant browser would send it, once the tunnel is open."""
        url = httpx.URL(url)
        local = f"http://127.0.0.1:{self.port}{url.raw_path.decode()}"

        async def attempt():
            with suppress(httpx.ConnectError):
                async with httpx.AsyncClient(trust_env=False, verify=False) as client:
                    given = {"Host": url.host, **(headers or {})}
                    return await client.request(method, local, headers=given, **options)

        return await until(attempt)

    async def wait_until_it_forwards(self):
        def is_listening():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", self.port)) == 0

        await until(is_listening)

    def uninstall(self):
        """Returns the function that installs Tailscale again."""
        program = self.folder / "tailscale"
        program.chmod(0o644)
        return lambda: program.chmod(0o755)

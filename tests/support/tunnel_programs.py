"""Stand-ins for `tailscale` and `cloudflared`, which print what the real ones' sources do.

Each forwards with a real Caddy on loopback, and sets the headers that its service would. It uses
plain HTTP unless its folder has a `certificate.pem`. The file `mode` there says how it behaves,
also while it runs. `pid` is its process id.
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path

FUNNEL = "https://kitchen.tail1234.ts.net"
APPROVAL = "https://login.tailscale.com/f/funnel?node=n1234CNTRL"
FUNNEL_ERRORS = {
    "no attribute": 'Funnel not available; "funnel" node attribute not set.',
    "not operator": "sending serve config: Access denied: serve config denied",
}
CLOUDFLARED_SAYS = {
    "working": "INF Registered tunnel connection connIndex=0 location=ams01 protocol=http2",
    "dead line": "INF Retrying connection in up to 2s connIndex=0",
    "forgotten": 'ERR Register tunnel error error="Unauthorized: Tunnel not found"',
}
CADDYFILE = """{{
    admin off
    auto_https off
}}
:{port} {{
    bind 127.0.0.1
    {tls}
    reverse_proxy {target} {{
        header_up X-Forwarded-Proto https
        header_up X-Forwarded-For 198.51.100.7
    }}
}}
"""


def install(folder, proxy_port):
    """Returns a PATH that has both programs."""
    folder.mkdir()
    (folder / "mode").write_text("working")
    for name in ("tailscale", "cloudflared"):
        call = f'exec "{sys.executable}" "{__file__}" {name} "{folder}" {proxy_port} "$@"'
        (folder / name).write_text(f"#!/bin/sh\n{call}\n")
        (folder / name).chmod(0o755)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def forward(folder, port, target):
    """Yields each mode that it is put in. Only in "working" does anything get through."""
    tls = "tls certificate.pem certificate.pem" if (folder / "certificate.pem").exists() else ""
    (folder / "Caddyfile").write_text(CADDYFILE.format(port=port, target=target, tls=tls))
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    # Caddy is killed along with this process, however that ends.
    command = [shutil.which("setpriv"), "--pdeathsig", "KILL", shutil.which("caddy"), "run"]
    proxy, mode = None, None
    while True:
        if (wanted := (folder / "mode").read_text()) not in ("", mode):
            mode = wanted
            if proxy:
                proxy.kill()
                proxy.wait()
            if mode == "working":
                proxy = subprocess.Popen(command, env=homes, cwd=folder, stderr=subprocess.DEVNULL)
            yield mode
        time.sleep(0.05)


def tailscale(folder, port, arguments):
    mode = (folder / "mode").read_text()
    if os.environ.get("TAILSCALE_BE_CLI") != "1":
        print("The Tailscale GUI failed to start")  # as on a Mac, outside a terminal
        return
    if mode == "no daemon":
        sys.exit("failed to connect to local tailscaled; it doesn't appear to be running")
    if arguments == ["status", "--json"]:
        state = "NeedsLogin" if mode == "signed out" else "Running"
        print(json.dumps({"BackendState": state, "Self": {"Online": mode != "dead line"}}))
        return
    command, target = arguments
    assert command == "funnel"
    (folder / "pid").write_text(str(os.getpid()))
    if mode in FUNNEL_ERRORS:
        sys.exit(FUNNEL_ERRORS[mode])
    if mode == "unapproved":
        print(f"\nFunnel is not enabled on your tailnet.\nTo enable, visit:\n\n   {APPROVAL}\n")
        sys.stdout.flush()
        while (folder / "mode").read_text() == mode:
            time.sleep(0.02)
    print(f"Available on the internet:\n\n{FUNNEL}/\n|-- proxy {target}\n", flush=True)
    for _ in forward(folder, port, target):
        pass  # It says nothing of being signed out, or of a dead line.


def cloudflared(folder, port, arguments):
    assert arguments[0] == "tunnel"
    (folder / "pid").write_text(str(os.getpid()))
    terms = "subject to the Terms of Use (https://www.cloudflare.com/website-terms/)"
    print(f"INF {terms}\nINF Requesting new quick Tunnel on trycloudflare.com...", file=sys.stderr)
    if (folder / "mode").read_text() == "offline":
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel"')
    print(f"INF |  https://some-{secrets.token_hex(4)}.trycloudflare.com  |", file=sys.stderr)
    options = dict(pairwise(arguments))
    own_config = Path(options.get("--config", folder / "config.yml"))
    target = (own_config.exists() and own_config.read_text()) or options["--url"]
    can_connect = options.get("--protocol") in ("auto", "http2")  # on a network that blocks UDP
    for mode in forward(folder, port, target):
        print(CLOUDFLARED_SAYS[mode if can_connect else "dead line"], file=sys.stderr, flush=True)


if __name__ == "__main__":
    program, folder, port, *arguments = sys.argv[1:]
    globals()[program](Path(folder), port, arguments)

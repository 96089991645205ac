"""Extra headers for the files under /static/."""

from wsgiref.headers import Headers


def add_headers(headers: Headers, path: str, url: str) -> None:
    # A service worker may otherwise act only for pages in its own folder.
    if url.endswith("/service-worker.js"):
        headers["Service-Worker-Allowed"] = "/"
    # These have no hash in their names, since the server names them too. They hardly ever change.
    if url.startswith("/static/art/"):
        headers["Cache-Control"] = f"max-age={7 * 24 * 60 * 60}, public"
    # A worker has a policy of its own, and only this one may compile WebAssembly.
    if url.startswith("/static/assets/engine-worker-"):
        headers["Content-Security-Policy"] = "default-src 'self' 'wasm-unsafe-eval'"

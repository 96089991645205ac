"""Serves the files under /static/, from where they are installed."""

import re
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from csp.utils import build_policy
from django.apps import apps
from django.conf import settings
from servestatic import ServeStatic


def with_static_files(application: Any) -> Any:
    """Not ServeStatic's middleware, which under WSGI would start an event loop for every page."""
    never_changes = f"^{re.escape(settings.STATIC_URL)}(assets|python)/"
    wrapped = ServeStatic(
        application, immutable_file_test=never_changes, add_headers_function=_add_headers
    )
    for folder in Path(apps.get_app_config("admin").path, "static"), *settings.STATICFILES_DIRS:
        wrapped.add_files(folder, settings.STATIC_URL)
    return wrapped


def _add_headers(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Content-Security-Policy"] = build_policy()
    # A service worker may otherwise act only for pages in its own folder.
    if url.endswith("/service-worker.js"):
        headers["Service-Worker-Allowed"] = "/"
    # These have no hash in their names, since the server names them too. They hardly ever change.
    if url.startswith("/static/art/"):
        headers["Cache-Control"] = f"max-age={7 * 24 * 60 * 60}, public"
    # A worker has a policy of its own, and only this one may compile WebAssembly.
    if url.startswith("/static/assets/engine-worker-"):
        headers["Content-Security-Policy"] = "default-src 'self' 'wasm-unsafe-eval'"

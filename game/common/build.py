"""Names this build of the front end, so that a page can tell when the site has been upgraded."""

import hashlib
from functools import cache

from django.conf import settings


@cache
def build_id() -> str:
    """Vite's manifest has a hash of every script and style sheet."""
    manifest = settings.DJANGO_VITE["default"]["manifest_path"]
    return hashlib.sha256(manifest.read_bytes()).hexdigest()[:12]

"""The Web Push protocol: which endpoints are allowed, the site's key, and one encrypted request."""

import re
import threading
import time
from datetime import timedelta
from typing import Final, NamedTuple
from urllib.parse import urlsplit

import http_ece
import jwt
import requests
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.utils.http import parse_http_date_safe, urlsafe_base64_decode, urlsafe_base64_encode

from game.models import PushKey, PushSubscription

# Those of Chrome and its relatives, Chromium, Firefox, Safari and Edge.
_BROWSERS_ORIGINS: Final = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)
# Strict, so that the HTTP library can't read another host from it than this does.
_ENDPOINT: Final = re.compile(r"(https?://[^/]+)/[!-\[\]-~]{1,1800}")
_AUTH_SECRET_BYTES: Final = 16
TIMEOUT_SECONDS: Final = 8
SIGNATURE_LASTS_SECONDS: Final = 12 * 60 * 60
# Apple asks for a new one no more often than this.
SIGNATURE_REUSED_SECONDS: Final = 60 * 60

# With the time that each was made, by the site's public key, the service and the sender.
_signatures: Final[dict[tuple[str, str, str], tuple[float, str]]] = {}
_signing: Final = threading.Lock()


class Answer(NamedTuple):
    status: int  # 0 if there was none
    retry_after_seconds: int = 0
    clocks_differ: bool = False  # so that the service could not accept the signature


def is_push_service(endpoint: str) -> bool:
    """An endpoint is a stranger's choice, and must not make the site call anything else."""
    found = _ENDPOINT.fullmatch(endpoint)
    return bool(
        found and (found[1] in settings.PUSH_ORIGINS or _BROWSERS_ORIGINS.fullmatch(found[1]))
    )


def origin_of(endpoint: str) -> str:
    service = urlsplit(endpoint)
    return f"{service.scheme}://{service.netloc}"


def are_valid_keys(p256dh: str, auth: str) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(p256dh))
        return len(urlsafe_base64_decode(auth)) == _AUTH_SECRET_BYTES
    except ValueError:
        return False


def site_key() -> ec.EllipticCurvePrivateKey:
    """It is made at the first use, and kept in the database so that backups have it."""
    stored, _ = PushKey.objects.get_or_create(pk=1, defaults={"private_key": _new_key})
    key = serialization.load_pem_private_key(stored.private_key.encode(), None)
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    return key


def public_key(key: ec.EllipticCurvePrivateKey) -> str:
    point = key.public_key().public_bytes(
        serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    )
    return urlsafe_base64_encode(point)


def post(
    key: ec.EllipticCurvePrivateKey,
    subscription: PushSubscription,
    payload: bytes,
    topic: str,
    lasts: timedelta,
) -> Answer:
    """Send one push. At the service, it replaces any with the same topic that is still waiting."""
    body = http_ece.encrypt(
        payload,
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(subscription.p256dh),
        auth_secret=urlsafe_base64_decode(subscription.auth),
    )
    # Read once, since the computer's clock may be put right while the request is on its way.
    signed_at = time.time()
    headers = {
        "Authorization": f"vapid t={_signature(key, subscription, signed_at)}, k={public_key(key)}",
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(lasts.total_seconds())),
        "Topic": topic,
        # Otherwise a dozing phone may hold it back for hours.
        "Urgency": "high",
    }
    with requests.Session() as session:
        session.trust_env = False  # or ~/.netrc could replace the signature with a password
        try:
            response = session.post(
                subscription.endpoint,
                body,
                headers=headers,
                timeout=TIMEOUT_SECONDS,
                allow_redirects=False,
                stream=True,
            )
        except requests.RequestException:
            return Answer(0)
        with response:
            wait = response.headers.get("Retry-After", "")
            their_time = parse_http_date_safe(response.headers.get("Date", "")) or time.time()
            clocks_differ = abs(their_time - signed_at) > SIGNATURE_REUSED_SECONDS
            seconds = int(wait[:6]) if wait.isdecimal() else 0
            return Answer(response.status_code, seconds, clocks_differ)


def _signature(key: ec.EllipticCurvePrivateKey, subscription: PushSubscription, now: float) -> str:
    # Apple takes only a real https address or mailbox, and its browsers need https anyway.
    sites = [url for url in (settings.PUBLIC_URL, subscription.site) if url.startswith("https:")]
    audience, sender = (
        origin_of(subscription.endpoint),
        [*sites, "mailto:kings-corner@localhost"][0],
    )
    name = (public_key(key), audience, sender)
    with _signing:
        for old in [
            n for n, (at, _) in _signatures.items() if abs(now - at) > SIGNATURE_REUSED_SECONDS
        ]:
            del _signatures[old]
        if name not in _signatures:
            claims = {"aud": audience, "exp": int(now) + SIGNATURE_LASTS_SECONDS, "sub": sender}
            _signatures[name] = now, jwt.encode(claims, key, "ES256")
        return _signatures[name][1]


def _new_key() -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    ).decode()

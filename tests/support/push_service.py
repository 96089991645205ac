"""A Web Push service on loopback, and the browsers behind it, from RFCs 8030, 8291 and 8292."""

import json
import re
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF


def encode(data):
    return urlsafe_b64encode(data).rstrip(b"=").decode()


def decode(text):
    return urlsafe_b64decode(text + "==")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def derive(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


class Phone:
    """A browser's subscription. `statuses` are the service's next answers, before 201s."""

    def __init__(self, origin, site_key):
        self.notices, self.requests, self.statuses = [], [], []
        self.may_answer, self.has_answered = threading.Event(), threading.Event()
        self.may_answer.set()
        self._origin, self._site_key = origin, site_key
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._public = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.path = f"/push/{secrets.token_hex(8)}"
        keys = {"p256dh": encode(self._public), "auth": encode(self._auth)}
        self.subscription = {"endpoint": origin + self.path, "expirationTime": None, "keys": keys}

    @property
    def titles(self):
        return [notice["title"] for notice in self.notices]

    def receive(self, headers, body):
        claims = self._check_signature(headers["Authorization"])
        if not time.time() < claims["exp"] <= time.time() + 24 * 60 * 60:
            return 403
        assert headers["Content-Encoding"] == "aes128gcm"
        assert int(headers["TTL"]) > 0
        assert re.fullmatch(r"[\w-]{1,32}", headers["Topic"])
        self.requests.append({**headers, **claims})
        self.may_answer.wait()
        status = self.statuses.pop(0) if self.statuses else 201
        if status == 201:
            self.notices.append(json.loads(self._decrypt(body)))
        self.has_answered.set()
        return status

    def _check_signature(self, authorization):
        signed, signature, key = re.fullmatch(r"vapid t=(.+)\.(.+), k=(.+)", authorization).groups()
        assert key == self._site_key
        r, s = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
        point(decode(key)).verify(
            utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256())
        )
        claims = json.loads(decode(signed.partition(".")[2]))
        assert claims["aud"] == self._origin
        assert claims["sub"].startswith(("https:", "mailto:"))
        return claims

    def _decrypt(self, body):
        salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), point(sender))
        secret = derive(shared, self._auth, b"WebPush: info\0" + self._public + sender, 32)
        key = derive(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = derive(secret, salt, b"Content-Encoding: nonce\0", 12)
        return AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0").removesuffix(b"\2")


class PushService:
    def __init__(self):
        self._phones = phones = {}
        self.paths = paths = []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                paths.append(self.path)
                body = self.rfile.read(int(self.headers["Content-Length"]))
                self.send_response(phones[self.path].receive(self.headers, body))
                self.send_header("Location", "/elsewhere")
                self.end_headers()

            def log_message(self, *_):
                pass

        ThreadingHTTPServer.request_queue_size = 128
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def phone(self, site_key):
        phone = Phone(self.origin, site_key)
        self._phones[phone.path] = phone
        return phone

    async def subscribe(self, visitor):
        phone = self.phone((await visitor.get("/api/push")).json()["key"])
        assert (await visitor.post("/api/push", json=phone.subscription)).status_code == 201
        return phone

    def close(self):
        for phone in self._phones.values():
            phone.may_answer.set()
        self._server.shutdown()
        self._server.server_close()

"""A stand-in for the push services, on loopback. It checks each token, and decrypts each message
as the browser would, with another library than the one that encrypted it."""

import json
import os
import re
import time

import http_ece
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from tests.loopback import Service


class Phone:
    """A browser's side of one subscription, made for the server's public `key`."""

    def __init__(self, key, host):
        self.key, self.host, self.path = key, host, f"/push/{os.urandom(8).hex()}"
        self.private, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.shown = []

    @property
    def subscription(self):
        point = self.private.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(self.auth)}
        return {"endpoint": f"https://{self.host}{self.path}", **keys}

    @property
    def titles(self):
        return [notification["title"] for notification in self.shown]


class PushService(Service):
    def __init__(self):
        super().__init__()
        self.phones, self.requests = {}, []

    def respond(self, request, body):
        self.requests.append(request.headers)
        try:
            assert request.command == "POST"
            return self._answer(request.path, request.headers, body)
        except Exception as fault:
            self.faults.append(repr(fault))
            return 400, {}, ""

    def subscribe(self, key, host="web.push.apple.com"):
        phone = Phone(key, host)
        self.phones[phone.path] = phone
        return phone

    def _answer(self, path, headers, body):
        phone = self.phones[path]
        token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", headers["Authorization"]).groups()
        point = urlsafe_base64_decode(phone.key)
        signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        claims = jwt.decode(token, signer, ["ES256"], audience=f"https://{phone.host}")
        limits = {
            "key": key == phone.key,
            "host": headers["Host"] == phone.host,
            "exp": claims["exp"] <= time.time() + 24 * 3600,
            "sub": re.fullmatch(r"mailto:\w+@[\w-]+\.[\w.-]+", claims["sub"]),
            "size": len(body) <= 4096,
            "encoding": headers["Content-Encoding"] == "aes128gcm",
            "ttl": int(headers["TTL"]) > 0,
            "urgency": headers["Urgency"] in ("very-low", "low", "normal", "high"),
            "topic": "Topic" not in headers,
        }
        self.faults += [name for name, holds in limits.items() if not holds]
        if self.script:
            return self.script.pop(0)
        plain = http_ece.decrypt(body, private_key=phone.private, auth_secret=phone.auth)
        phone.shown.append(json.loads(plain)["notification"])
        return 201, {}, ""

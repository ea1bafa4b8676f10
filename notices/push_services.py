"""The one function that talks to push services, and the only addresses that it will talk to."""

import functools
import json
import re
from dataclasses import dataclass
from http import HTTPStatus
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.cache import cache
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from notices.models import Device

if TYPE_CHECKING:
    from httpx import Response
    from webpush.types import WebPushMessage

# Those of Chrome and its relations, Firefox, Safari and Edge.
ENDPOINT = re.compile(
    r"(?P<origin>https://(?:fcm\.googleapis\.com|jmt17\.google\.com"
    r"|[a-z0-9-]+\.push\.(?:services\.mozilla|apple)\.com|[a-z0-9-]+\.notify\.windows\.com))"
    r"(?P<path>/[\w/?=&%:.+~-]+)",
    re.ASCII,
)
TIMEOUT_SECONDS = 5
RETRY_SECONDS = 60
LONGEST_WAIT_SECONDS = 24 * 3600
# How long a service keeps a message for a device that is off.
KEPT_SECONDS = 12 * 3600
# Apple asks that a token be renewed at most hourly. Each is good for twice this long.
TOKEN_SECONDS = 6 * 3600


@dataclass(frozen=True)
class Answer:
    # In our own words: an error's text may quote the endpoint.
    trouble: str = ""
    # Seconds until the message may be tried again. With none, it is done with.
    wait: int = 0
    # The wait is for every device of this service.
    is_for_all: bool = False
    is_gone: bool = False


def public_key() -> str:
    """What a browser subscribes with."""
    return _keys(settings.SECRET_KEY)[2]


def post(device: Device, message: dict[str, Any], *, is_urgent: bool) -> Answer:
    import httpx

    if not (endpoint := ENDPOINT.fullmatch(device.endpoint)):
        return Answer(is_gone=True)
    url = (settings.PUSH_STAND_IN or endpoint["origin"]) + endpoint["path"]
    try:
        sealed = seal(device, json.dumps(message, ensure_ascii=False).encode())
        headers = {
            **sealed.headers,
            "authorization": _token(endpoint["origin"], sealed.headers["authorization"]),
            "content-type": "application/octet-stream",
            "host": urlsplit(device.endpoint).netloc,
            "urgency": "high" if is_urgent else "normal",
        }
        # Only the stand-in is reached over plain HTTP, and never through a proxy.
        with httpx.Client(timeout=TIMEOUT_SECONDS, mounts={"http://": None}) as client:
            response = client.post(
                url, content=sealed.encrypted, headers=headers, follow_redirects=False
            )
    except (httpx.ConnectError, httpx.TimeoutException, httpx.ProxyError):
        return Answer("The server cannot reach the push service", RETRY_SECONDS, is_for_all=True)
    except Exception as error:
        # httpx raises errors of many kinds for a bad HTTPS_PROXY or SSL_CERT_FILE.
        return Answer(f"The server cannot send ({type(error).__name__})", RETRY_SECONDS)
    return _read(response)


def seal(device: Device, plain: bytes) -> "WebPushMessage":
    """Only the device can read the result."""
    from webpush import WebPush, WebPushSubscription

    private, public, _ = _keys(settings.SECRET_KEY)
    # A service wants an address to complain to, and Apple refuses one at localhost.
    contact = f"webmaster@{urlsplit(settings.PUBLIC_URL).hostname or 'example.com'}"
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    subscription = WebPushSubscription.model_validate({"endpoint": device.endpoint, "keys": keys})
    sender = WebPush(private, public, contact, ttl=KEPT_SECONDS, expiration=2 * TOKEN_SECONDS)
    return sender.get(plain, subscription)


@functools.cache
def _keys(secret: str) -> tuple[bytes, bytes, str]:
    """They follow from the secret key, so every worker and every restored backup has the same."""
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import (
        Encoding,
        NoEncryption,
        PrivateFormat,
        PublicFormat,
    )

    # One byte short of the curve's size, so that it is always a valid key.
    seed = salted_hmac("web push", "", secret, algorithm="sha256").digest()[:31]
    private = ec.derive_private_key(int.from_bytes(seed), ec.SECP256R1())
    public = private.public_key()
    return (
        private.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()),
        public.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo),
        urlsafe_base64_encode(public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)),
    )


def _token(origin: str, fresh: str) -> str:
    return str(cache.get_or_set(f"push-token-{origin}", fresh, TOKEN_SECONDS))


def _read(response: "Response") -> Answer:
    status = response.status_code
    if response.is_success:
        return Answer()
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Answer(is_gone=True)
    if status == HTTPStatus.TOO_MANY_REQUESTS or response.is_server_error:
        asked = re.fullmatch("[0-9]{1,9}", response.headers.get("Retry-After", ""))
        wait = min(max(int(asked[0]), 1), LONGEST_WAIT_SECONDS) if asked else RETRY_SECONDS
        return Answer(f"The push service is busy ({status})", wait)
    reason = re.search(r'"reason":\s*"(\w{1,40})"', response.text)
    code = f"{status} {reason[1]}" if reason else status
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return Answer(f"The push service refused this server’s token ({code}). Check its clock")
    return Answer(f"The push service refused a message ({code})")

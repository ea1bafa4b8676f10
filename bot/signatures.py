import time

from django.conf import settings

# Discord names no limit. This one allows for a clock that is a little wrong.
MAX_AGE_SECONDS = 300


def is_from_discord(body: bytes, signature: str, timestamp: str) -> bool:
    """Whether Discord signed this request, and did so just now."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(settings.DISCORD_KEY))
    try:
        key.verify(bytes.fromhex(signature), timestamp.encode() + body)
        return abs(time.time() - int(timestamp)) <= MAX_AGE_SECONDS
    except (InvalidSignature, ValueError):
        return False

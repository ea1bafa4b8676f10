"""The host's settings, read from the environment. A bad one stops the start, with its remedy."""

import importlib.util
import ipaddress
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.http.request import split_domain_port

SQLITE, POSTGRESQL = "django.db.backends.sqlite3", "django.db.backends.postgresql"
SQLITE_NAME = "polarhack.sqlite3"


def public_url() -> str:
    """As a browser writes its origin, since the two are compared."""
    if not (given := _read("POLARHACK_URL").rstrip("/").lower()):
        return ""
    scheme, _, host = given.partition("://")
    domain, port = split_domain_port(host)
    if scheme not in ("http", "https") or not domain or int(port or 0) > 65535:
        raise SystemExit(
            "POLARHACK_URL must be the address that people open, with no path, "
            "such as https://table.example.org."
        )
    return given.removesuffix(":443" if scheme == "https" else ":80")


def host_of(url: str) -> str:
    return split_domain_port(urlsplit(url).netloc)[0]


def sign_up_is_open() -> bool:
    given = _read("POLARHACK_SIGNUP").lower() or ("invite" if public_url() else "open")
    if given not in ("open", "invite"):
        raise SystemExit(f"POLARHACK_SIGNUP is {given!r}. Set it to open or invite.")
    return given == "open"


def storage_bytes() -> int:
    given = _read("POLARHACK_STORAGE_MB") or "500"
    if not (given.isdecimal() and 0 < len(given) < 10 and int(given)):
        raise SystemExit("POLARHACK_STORAGE_MB must be a whole number of megabytes, such as 500.")
    return int(given) * 2**20


def secret_key() -> str:
    given = _read("POLARHACK_SECRET_KEY")
    if given and (len(given) < 50 or len(set(given)) < 5):
        raise SystemExit(
            "POLARHACK_SECRET_KEY must be 50 or more random characters. Make one with: "
            'python -c "import secrets; print(secrets.token_urlsafe(50))"'
        )
    return given


def proxies() -> list[str]:
    given = _read("POLARHACK_PROXIES").replace(",", " ").split()
    try:
        return [str(ipaddress.ip_network(each)) for each in given]
    except ValueError:
        raise SystemExit(
            "POLARHACK_PROXIES must list your reverse proxies' addresses or networks, "
            "such as 127.0.0.1 or 10.0.0.0/24."
        ) from None


def discord_application() -> tuple[str, str, str]:
    """Its id, public key and token, which are all blank if the host has made none."""
    wanted = {
        "POLARHACK_DISCORD_APP": (r"[0-9]{15,20}", "Application ID, a number"),
        "POLARHACK_DISCORD_KEY": (r"[0-9a-fA-F]{64}", "Public Key, of 64 letters and digits"),
        "POLARHACK_DISCORD_TOKEN": (r"[!-~]+", "token, from its Bot page"),
    }
    app, key, token = map(_read, wanted)
    faults = [
        f"{name} must be the Discord application's {what}."
        for name, (pattern, what) in wanted.items()
        if not re.fullmatch(pattern, _read(name))
    ]
    if faults and (app or key or token):
        raise SystemExit("\n".join([*faults, "Or unset all three, to do without the commands."]))
    return app, key.lower(), token


def database(data_folder: Path) -> dict[str, Any]:
    if not (url := _read("DATABASE_URL")):
        return sqlite(data_folder / SQLITE_NAME)
    try:
        given = dict(dj_database_url.parse(url))
    except ValueError:
        given = {}
    if given.get("ENGINE") not in (SQLITE, POSTGRESQL) or given["NAME"] in ("", ":memory:"):
        # The URL is not quoted, as it may hold a password.
        raise SystemExit(
            "DATABASE_URL must look like postgres://user:password@host/database (with signs in "
            "the password percent-encoded) or sqlite:////path/to/file. Unset it for the default."
        )
    if given["ENGINE"] == SQLITE:
        return sqlite(Path(str(given["NAME"])))
    if not importlib.util.find_spec("psycopg"):
        raise SystemExit(
            "PostgreSQL needs its driver. Install Polarhack Table with its extra, "
            'as in: pip install ".[postgres]"'
        )
    options = {"connect_timeout": 5, "application_name": "polarhack"}
    return given | {
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": options | dict(given.get("OPTIONS", {})),  # type: ignore[call-overload]
    }


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": SQLITE,
        "NAME": str(path),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that reads and then writes fails at once beside a writer.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Each thread keeps its own, and a day on the road needs about this many.
            "cached_statements": 48,
            "init_command": ";".join(
                (
                    "PRAGMA journal_mode=WAL",
                    "PRAGMA synchronous=FULL",
                    # On macOS an ordinary sync leaves the data in the drive's own cache.
                    "PRAGMA fullfsync=ON",
                    # Large sorts would otherwise spill into files outside the data folder.
                    "PRAGMA temp_store=MEMORY",
                    # In KiB, for each thread. Every write by another thread empties it anyway.
                    "PRAGMA cache_size=-200",
                )
            ),
        },
    }


def _read(name: str) -> str:
    return os.environ.get(name, "").strip()

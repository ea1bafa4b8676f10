"""The rows of stand-in tables that an earlier release shipped, and that have been rewritten since.

When you rewrite a released row, add its name and `digest` here. Campaigns that still have it are
then offered the new one.
"""

import hashlib

from rules.tables import Row

_SUPERSEDED = {
    ("Owl's Pupils", "94a5b7da5db9"),
    ("Borrowed Face", "de38f30b68af"),
    ("Beacon", "d1db34df8ea5"),
    ("Smoke Scent", "0e19bd84aaaf"),
    ("Spring-Shy", "2abc36aa7432"),
    ("Walking Dusk", "0f3a7b937051"),
    ("Spilled Pack", "726d9a85b05c"),
    ("Cold in the Marrow", "25148939cd3c"),
    ("Split Brow", "8eb12dee465d"),
    ("Frost-Taken", "940e3dc1fc02"),
    ("Ice fog", "edf4543e4bec"),
    ("Glaze", "69be35db90eb"),
    ("Flaying wind", "4370187d520b"),
    ("Iron cold", "7cdbfa4a7c1c"),
    ("Whiteout", "2dfb66f134b2"),
    ("A purse, frozen shut", "bcbe760d0016"),
    ("Smoked char", "834bdb35d03d"),
    ("Pitch torches", "18c1fd173f90"),
    ("A stoppered horn", "6619e8d8c5c1"),
    ("A surgeon's roll", "b69ff62cf6d1"),
    ("A quiver", "29c91f259989"),
    ("A flask that sloshes", "ce8ae1516a60"),
    ("A good axe", "b6093b300c16"),
    ("A tooth on a cord", "eba85c114602"),
    ("A Camp, Laid Out", "324876a58daf"),
    ("The pay chest", "ce0d21e6b3f4"),
    ("Nothing", "c233a2583f3c"),
}


def digest(row: Row) -> str:
    said = "\n".join([row.signs, row.effect, row.does, row.secret, "fatal" * row.fatal])
    return hashlib.sha256(said.encode()).hexdigest()[:12]


def is_superseded(row: Row) -> bool:
    return (row.name, digest(row)) in _SUPERSEDED

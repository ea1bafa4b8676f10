"""The words by which a file says that a part is for the GM alone. Every importer asks here."""

import re

from campaigns.text.searchable import searchable

# Brackets, dashes and the like part a label into phrases: "Past (GM only)".
_BETWEEN_PHRASES = re.compile(r"[(){}\[\]:;,/|!–—]| -+ ")
_LONG_FOR_GM = re.compile(
    r"\b(?:game|dungeon) ?master|\b[dg] m\b|\b(?:dm|referee)(?=s?(?:\b|only|note|secret|info))"
)
_RUN_TOGETHER = re.compile(r"\b(gms?)(only|notes?|secrets?|info)\b")
_NOT_FOR_PLAYERS = re.compile(
    r"\b(?:not (?:for|shown to)|(?:hidden|secret|keep|kept) from) (?:the )?(?:players?|pcs?|party)"
)
_SECRET = frozenset({"gm", "gms", "secret", "secrets", "spoiler", "spoilers"})
# These mean it alone, or before a word such as "notes". A "Hidden door" is only a door.
_PRIVATE = frozenset({"hidden", "private", "confidential"})
_FOR_THE_GM = frozenset({"keeper", "keepers", "warden", "wardens", "judge", "judges"})
_NOTES = frozenset({"only", "note", "notes", "info", "information", "text", "eyes", "section"})
_JOINING = frozenset({"and", "or", "s"})


def is_for_gms(label: str) -> bool:
    """Whether a heading, a column's name, a callout's kind or a class name means "GM only".

    "GM's note", "dm-only", "Referee", "Osk's secret" and "Secrets and clues" do. "The secret
    stair" does not. In doubt the answer is yes, since a secret can still be shown later.
    """
    return any(map(_says_so, _BETWEEN_PHRASES.split(searchable(label))))


def _says_so(phrase: str) -> bool:
    spaced = " ".join(re.findall(r"[^\W\d_]+", phrase))
    spaced = _RUN_TOGETHER.sub(r"\1 \2", _LONG_FOR_GM.sub("gm", spaced))
    words = [word for word in spaced.split() if word not in _JOINING]
    if not words:
        return False
    subject = set(words) - _NOTES
    return (
        bool({"gm", "gms", "secrets", "spoilers"} & subject)
        or words[-1] in _SECRET
        or (bool(subject) and subject <= _SECRET | _PRIVATE)
        or (len(subject) == 1 < len(words) and subject <= _FOR_THE_GM)
        or bool(_NOT_FOR_PLAYERS.search(spaced))
    )

"""A rolled stigma is often rewritten at once, and the story should tell of the one that stuck."""

from typing import Any
from uuid import UUID

from archive.chapters import Chapter, Moment
from campaigns.models import Change, Tag
from sheets.models import Stigma

_TAGS = (Tag.STIGMA, Tag.TARRING)
_WORDS = ("name", "signs", "effect")


def with_own_stigmas(chapter: Chapter, moments: list[Moment]) -> list[Moment]:
    """Each as it was last worded in the chapter. A line's stress is its stigma's first name."""
    entries = [moment.entry_id for moment in moments if moment.tag in _TAGS and moment.stress]
    if not entries:
        return moments
    changes = Change.objects.filter(model=Stigma._meta.label_lower, reversal=False)
    gains = {each.row: each for each in changes.filter(entry__in=entries) if not each.before}
    standing = changes.filter(chapter.holds("entry__at"), row__in=gains, entry__undone_by=None)
    # An edit records only the fields that it touched, so each is laid over those before it.
    worded: dict[UUID, dict[str, Any]] = {}
    for change in standing.order_by("pk"):
        worded.setdefault(change.row, _words(gains[change.row])).update(_words(change))
    own = {
        (gain.entry_id, gain.character, _words(gain).get("name")): worded[row]
        for row, gain in gains.items()
        if row in worded and worded[row] != _words(gain)
    }
    return [_reworded(m, own.get((m.entry_id, m.character, m.stress))) for m in moments]


def _words(change: Change) -> dict[str, Any]:
    return {name: value for name, value in (change.after or {}).items() if name in _WORDS}


def _reworded(moment: Moment, words: dict[str, Any] | None) -> Moment:
    if not (words and moment.stress and moment.tag in _TAGS):
        return moment
    name, signs, effect = (words.get(each, "") for each in _WORDS)
    text = f"{moment.text.removesuffix(moment.stress)}{name}"
    return moment._replace(text=text, detail=f"{signs} {effect}".strip(), stress=name)

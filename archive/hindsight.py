"""Fights and stigmas are told under the names that they were given afterwards."""

from typing import Any
from uuid import UUID

from archive.chapters import Chapter, Moment
from campaigns.models import Change, Tag
from encounters.models import Encounter
from engine.log.moves import in_log_of
from sheets.models import Stigma

FIGHTS = (Tag.FIGHT_START, Tag.FIGHT_END)

_MARKS = (Tag.STIGMA, Tag.TARRING)
_WORDS = ("name", "signs", "effect")


def fights_of(moments: list[Moment]) -> dict[int, UUID]:
    """The fight that each entry among these began or ended."""
    entries = [moment.entry_id for moment in moments if moment.tag in FIGHTS]
    changes = Change.objects.filter(entry__in=entries, model=Encounter._meta.label_lower)
    return dict(changes.values_list("entry_id", "row"))


def with_fights_renamed(moments: list[Moment]) -> list[Moment]:
    fight_of = fights_of(moments)
    names = dict(Encounter.objects.filter(pk__in=fight_of.values()).values_list("pk", "name"))
    name_in = {entry: names[fight] for entry, fight in fight_of.items() if fight in names}
    return [
        m._replace(subject=name_in.get(m.entry_id, m.subject)) if m.tag in FIGHTS else m
        for m in moments
    ]


def with_own_stigmas(chapter: Chapter, moments: list[Moment]) -> list[Moment]:
    """A rolled stigma is often rewritten at once, so each is told as it was last worded in the
    chapter. A line's stress is the name that its stigma had at first."""
    entries = [moment.entry_id for moment in moments if moment.tag in _MARKS and moment.stress]
    if not entries:
        return moments
    changes = Change.objects.filter(model=Stigma._meta.label_lower, reversal=False)
    gains = {each.row: each for each in changes.filter(entry__in=entries) if not each.before}
    standing = changes.filter(chapter.holds("entry__at"), row__in=gains, entry__undone_by=None)
    standing = standing.filter(in_log_of([chapter.viewer.campaign_id]))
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
    if not (words and moment.stress and moment.tag in _MARKS):
        return moment
    name, signs, effect = (words.get(each, "") for each in _WORDS)
    text = f"{moment.text.removesuffix(moment.stress)}{name}"
    return moment._replace(text=text, detail=f"{signs} {effect}".strip(), stress=name)

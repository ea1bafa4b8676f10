"""Who came back from a fatal row. A record that tells of the row must tell of this too."""

from archive.chapters import Chapter, Moment
from campaigns.models import TABLE, Change, Tag
from engine.log.moves import in_log_of
from sheets.models import Character

_FATAL = (Character.Fate.DYING, Character.Fate.DEAD)
_CHARACTER = Character._meta.label_lower


def is_reprieve(change: Change) -> bool:
    """Whether the change saves a character from a fatal row, by Spare or by a GM giving HP."""
    if change.model != _CHARACTER or change.reversal or not (change.before and change.after):
        return False
    return change.before.get("fate") in _FATAL and change.after["fate"] not in _FATAL


def with_reprieves(chapter: Chapter, moments: list[Moment]) -> list[Moment]:
    """After each fall that was taken back, a moment that says so, even if that came later."""
    falls = {m.entry_id: m for m in moments if m.tag in (Tag.OUT_OF_ACTION, Tag.DEATH)}
    standing = Change.objects.filter(model=_CHARACTER, reversal=False, entry__undone_by=None)
    standing = standing.filter(in_log_of([chapter.viewer.campaign_id]))
    fatal = list(standing.filter(entry__in=falls, after__fate__in=_FATAL))
    if not fatal:
        return moments
    later = standing.filter(row__in={change.row for change in fatal}, entry__gt=fatal[0].entry_id)
    reprieves = list(filter(is_reprieve, later.filter(before__fate__in=_FATAL)))
    here = chapter.entries.filter(pk__in=[change.entry_id for change in reprieves])
    in_chapter = set(here.values_list("pk", flat=True))
    # A death follows its fatal row, and takes its place here.
    last_falls = {}
    for fall in fatal:
        since = (each for each in reprieves if each.row == fall.row and each.pk > fall.pk)
        if reprieve := next(since, None):
            last_falls[reprieve] = falls[fall.entry_id]
    told = list(moments)
    for reprieve, moment in last_falls.items():
        when = "" if reprieve.entry_id in in_chapter else "later "
        how = "brought back" if reprieve.before["fate"] == Character.Fate.DEAD else "spared"
        back = moment._replace(text=f"is {when}{how}", detail="", audience=TABLE, is_starred=False)
        told.insert(told.index(moment) + 1, back)
    return told

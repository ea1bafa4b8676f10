"""A rolled stigma is often rewritten at once, and the story should tell of the one that stuck."""

from archive.chapters import Chapter, Moment
from campaigns.models import Change, Tag
from sheets.models import Stigma

_TAGS = (Tag.STIGMA, Tag.TARRING)


def with_own_stigmas(chapter: Chapter, moments: list[Moment]) -> list[Moment]:
    """Each as it was last worded in the chapter. A line's stress is its stigma's name."""
    entries = [moment.entry_id for moment in moments if moment.tag in _TAGS and moment.stress]
    if not entries:
        return moments
    changes = Change.objects.filter(model=Stigma._meta.label_lower, reversal=False)
    gains = [change for change in changes.filter(entry__in=entries) if not change.before]
    later = changes.filter(row__in=[gain.row for gain in gains]).order_by("pk")
    later = later.filter(chapter.holds("entry__at"), entry__undone_by=None)
    worded = {
        change.row: change.after
        for change in later
        if change.before and change.after and change.altered & {"name", "signs", "effect"}
    }
    own = {
        (gain.entry_id, gain.character, gain.after["name"]): worded[gain.row]
        for gain in gains
        if gain.after and gain.row in worded
    }

    def reworded(moment: Moment) -> Moment:
        if moment.tag not in _TAGS or not (
            now := own.get((moment.entry_id, moment.character, moment.stress))
        ):
            return moment
        text = moment.text.removesuffix(moment.stress or "") + now["name"]
        detail = f"{now['signs']} {now['effect']}".strip()
        return moment._replace(text=text, detail=detail, stress=now["name"])

    return [reworded(moment) for moment in moments]

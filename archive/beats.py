"""Which of a chapter's lines are part of its story. It goes by tags and changes, never by words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, pairwise
from uuid import UUID

from django.utils.text import get_text_list

from archive import fates, rewrites
from archive.chapters import Chapter, Moment
from campaigns.audience import TABLE
from campaigns.log.outline import in_common
from campaigns.models import Change, Member, Tag
from encounters.alone import has_no_secrets
from encounters.models import Encounter
from sheets.models import Character

SECRET = " (secret)"
FIGHTS = (Tag.FIGHT_START, Tag.FIGHT_END)

_CRITICALS = (Tag.CRITICAL, Tag.CRITICAL_FAILURE)
# The details of these say what happened. Any other line's are the working of its dice.
_DETAILED = (
    *(Tag.DAY, Tag.EVENT, Tag.SHOWN, Tag.LOOT, Tag.QUEST),
    *(Tag.STIGMA, Tag.TARRING, Tag.FIGHT_END),
)
_ALWAYS = (*_DETAILED, Tag.FIGHT_START, Tag.OUT_OF_ACTION, Tag.DEATH, Tag.USED_UP, Tag.LEVEL)
TAGS = (*_ALWAYS, *_CRITICALS, Tag.DEFEAT, Tag.CORRUPTION)

# In entries, with room to spare.
_AN_EVENING = 3000
_ENCOUNTER = Encounter._meta.label_lower


@dataclass(frozen=True)
class Beat:
    """One thing that happened."""

    tag: str
    subject: str
    text: str
    detail: str = ""
    narration: str = ""
    entry: UUID | None = None
    is_starred: bool = False
    is_secret: bool = False
    # The titles of pages, which follow `text`.
    pages: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.tag in FIGHTS:
            told = f"{self.subject}: {self.detail}"
        else:
            told = self.headline + (f" ({self.detail})" if self.detail else "")
        narration = f" “{self.narration}”" if self.narration else ""
        return "★ " * self.is_starred + told + narration + SECRET * self.is_secret

    @property
    def headline(self) -> str:
        joint = " · " if self.tag == Tag.DAY else " "
        return joint.join(filter(None, [self.subject, self.text, ", ".join(self.pages)]))


def of(chapter: Chapter, found: list[Moment]) -> list[Beat]:
    """`found` has the chapter's lines with `TAGS`, and those of its starred entries."""
    found = rewrites.with_own_stigmas(chapter, as_told_to(chapter.viewer, found))
    moments = fates.with_reprieves(chapter, _one_for_each_fight(_worth_telling(found)))
    return [*_fights_going_on(chapter, moments), *of_moments(moments)]


def of_moments(moments: Iterable[Moment]) -> Iterator[Beat]:
    """What befell several characters, in one entry or in a row, is told once."""
    gathered: dict[object, list[Moment]] = {}
    for moment in moments:
        gathered.setdefault((moment.entry_id, _likeness(moment)), []).append(moment)
    for _, alike in groupby(chain.from_iterable(gathered.values()), _likeness):
        yield _beat(list(alike))


def as_told_to(viewer: Member, moments: list[Moment]) -> list[Moment]:
    """An event is in the story once it is shown. With nobody to show things to, it is there at
    once, and nothing is marked as a secret."""
    if not (any(m.audience != TABLE for m in moments) and has_no_secrets(viewer)):
        return [moment for moment in moments if moment.tag != Tag.EVENT]
    shown = {(m.text, m.detail) for m in moments if m.tag == Tag.SHOWN}
    return [
        m._replace(subject="" if m.tag == Tag.EVENT else m.subject, audience=TABLE)
        for m in moments
        if m.tag != Tag.EVENT or (m.text, m.detail) not in shown
    ]


def with_one_star_each(moments: Sequence[Moment]) -> Iterator[Moment]:
    """An entry's star goes to its first line, or to the first that the table heard."""
    for _, group in groupby(moments, lambda moment: moment.entry_id):
        lines = list(group)
        first = min(lines, key=lambda line: line.audience != TABLE)
        yield from (line if line is first else line._replace(is_starred=False) for line in lines)


def _worth_telling(found: list[Moment]) -> list[Moment]:
    """A critical counts when it felled someone, and corruption when it is there to stay."""
    decisive = {m.entry_id for m in found if m.tag in (Tag.DEFEAT, Tag.OUT_OF_ACTION)}
    lasting = _lasting_corruption([m.entry_id for m in found if m.tag == Tag.CORRUPTION])
    # The line before a stigma says that the threshold was reached, which the stigma shows.
    before_stigmas = ((a, b) for a, b in pairwise(found) if b.tag == Tag.STIGMA)
    thresholds = {a.id for a, b in before_stigmas if a.entry_id == b.entry_id}
    return [
        moment
        for moment in with_one_star_each(found)
        if moment.is_starred
        or moment.tag in _ALWAYS
        or (moment.tag in _CRITICALS and moment.entry_id in decisive)
        or (
            moment.tag == Tag.CORRUPTION
            and moment.id not in thresholds
            and (moment.stress or (moment.entry_id, moment.character) in lasting)
        )
    ]


def _lasting_corruption(entries: list[int]) -> set[tuple[int, UUID]]:
    """For older lines, which have no stress to say so. Where temporary corruption rose
    too, it was the threshold, and the stigma tells of that."""
    changes = Change.objects.filter(entry__in=entries, model=Character._meta.label_lower)
    found = changes.filter(reversal=False).values_list("entry_id", "row", "before", "after")
    return {
        (entry, row)
        for entry, row, before, after in found
        if before
        and after
        and after.get("permanent", 0) > before.get("permanent", 0)
        and after["temporary"] <= before["temporary"]
    }


def _one_for_each_fight(moments: list[Moment]) -> list[Moment]:
    """Its outcome stands where it began. It is known by its row, as it may be renamed meanwhile."""
    entries = [moment.entry_id for moment in moments if moment.tag in FIGHTS]
    changes = Change.objects.filter(entry__in=entries, model=_ENCOUNTER)
    fight_of = dict(changes.values_list("entry_id", "row"))
    ends = {fight_of.get(m.entry_id, m.id): m for m in moments if m.tag == Tag.FIGHT_END}
    told = []
    for moment in moments:
        if moment.tag not in FIGHTS:
            told.append(moment)
        elif end := ends.pop(fight_of.get(moment.entry_id, moment.id), None):
            told.append(end._replace(is_starred=end.is_starred or moment.is_starred))
        elif moment.tag == Tag.FIGHT_START:
            told.append(moment)
    return told


def _fights_going_on(chapter: Chapter, moments: list[Moment]) -> list[Beat]:
    """Those fought in the chapter that neither began nor ended in it. They have no entry."""
    of_fights = Change.objects.filter(model=_ENCOUNTER, reversal=False)
    told = [moment.entry_id for moment in moments if moment.tag in FIGHTS]
    played = chapter.entries.filter(is_open=True, undone_by=None).order_by("at")[:_AN_EVENING]
    fought = of_fights.filter(entry__in=played, after__state=Encounter.State.RUNNING)
    fights = Encounter.objects.filter(pk__in=fought.values("row"))
    fights = fights.exclude(pk__in=of_fights.filter(entry__in=told).values("row"))
    names = fights.values_list("name", flat=True)
    return [Beat(Tag.FIGHT_START, name, "", "still being fought") for name in names]


def _likeness(moment: Moment) -> object:
    if moment.tag in (Tag.DAY, *FIGHTS) or moment.is_starred:
        return moment.id, moment.text
    who = bool(moment.character and not moment.page) or moment.subject
    return moment.tag, who, moment.text.removesuffix(moment.page), moment.audience == TABLE


def _beat(alike: list[Moment]) -> Beat:
    first = alike[0]
    subject, *others = dict.fromkeys(moment.subject for moment in alike)
    times = len({moment.entry_id for moment in alike})
    pages = tuple(dict.fromkeys(moment.page for moment in alike if moment.page))
    text = first.text.removesuffix(first.page).strip()
    if others:
        # Naming the others afterwards keeps the line's verb right, whatever it is.
        text += f", and {get_text_list(list(others), 'and')} too"
    elif times > 1 and not pages:
        text += f" ({times} times)"
    has_detail = first.tag in (*_DETAILED, Tag.CORRUPTION, Tag.PLAIN)
    detail = in_common([moment.detail for moment in alike]) if has_detail else ""
    if first.tag in FIGHTS:
        text, detail = "", detail if first.tag == Tag.FIGHT_END else "not yet over"
    elif first.tag == Tag.NOTE:
        subject, text, detail = "", f"“{text}”", subject
    return Beat(
        first.tag,
        subject,
        text,
        detail,
        first.narration if first.is_starred else "",
        first.public_id,
        first.is_starred,
        first.audience != TABLE,
        pages,
    )

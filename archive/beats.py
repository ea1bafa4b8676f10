"""Which of a chapter's lines are part of its story, and how they are told."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import unescape
from itertools import chain, groupby
from uuid import UUID

from django.db.models import Q
from django.utils.html import strip_tags
from django.utils.text import Truncator, get_text_list

from archive import fates, hindsight
from archive.chapters import Chapter, Moment
from archive.hindsight import FIGHTS
from campaigns.models import TABLE, Change, Member, Tag
from encounters.alone import has_no_secrets
from encounters.models import Encounter
from engine.log.outline import in_common
from engine.markdown import markdown
from engine.markdown.talk import as_typed
from sheets.models import Character

SECRET = " (secret)"

_CRITICALS = (Tag.CRITICAL, Tag.CRITICAL_FAILURE)
# The details of these say what happened. Any other line's are the working of its dice.
_DETAILED = (
    *(Tag.DAY, Tag.EVENT, Tag.SHOWN, Tag.LOOT, Tag.QUEST),
    *(Tag.STIGMA, Tag.TARRING, Tag.SCAR, Tag.FIGHT_END),
)
_ALWAYS = (*_DETAILED, Tag.FIGHT_START, Tag.OUT_OF_ACTION, Tag.DEATH, Tag.USED_UP, Tag.LEVEL)
# Hunger and turning back have no tags of their own. They are known by their words.
_HUNGER, _PARTY, _TURNING = "goes hungry", "The party", "turns "
WANTED = (
    Q(tag__in=(*_ALWAYS, *_CRITICALS, Tag.DEFEAT, Tag.CORRUPTION))
    | Q(tag=Tag.HARM, text=_HUNGER)
    | Q(tag=Tag.PLAIN, subject=_PARTY, text__startswith=_TURNING)
)

# In entries, with room to spare.
_AN_EVENING = 3000
# A recap quotes this many characters of a post.
_QUOTED = 300
_AMOUNT = re.compile(r"\d+")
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
    def mark(self) -> str:
        """The tag whose icon it has."""
        return Tag.STAR if self.is_starred else self.tag

    @property
    def headline(self) -> str:
        joint = " · " if self.tag == Tag.DAY else " "
        return joint.join(filter(None, [self.subject, self.text, ", ".join(self.pages)]))


def of(chapter: Chapter, found: list[Moment]) -> list[Beat]:
    """`found` has the chapter's `WANTED` lines, and those of its starred entries."""
    told = _one_for_each_fight(_worth_telling(as_told(chapter, found)))
    moments = fates.with_reprieves(chapter, told)
    return [*_fights_going_on(chapter, moments), *of_moments(moments)]


def of_moments(moments: Iterable[Moment]) -> Iterator[Beat]:
    """What befell several characters equally often, in one entry or in a row, is told once."""
    gathered: dict[object, list[Moment]] = {}
    for moment in moments:
        gathered.setdefault((moment.entry_id, _likeness(moment)), []).append(moment)
    for _, run in groupby(chain.from_iterable(gathered.values()), _likeness):
        alike = list(run)
        times = Counter(map(_whom, alike))
        for count in dict.fromkeys(times.values()):
            yield _beat([moment for moment in alike if times[_whom(moment)] == count], count)


def as_told(chapter: Chapter, found: list[Moment]) -> list[Moment]:
    """The moments under the names that stuck, as the chapter's viewer is told of them."""
    moments = hindsight.with_own_stigmas(chapter, _with_events(chapter.viewer, found))
    return list(_with_one_star_each(hindsight.with_fights_renamed(moments)))


def _with_events(viewer: Member, moments: list[Moment]) -> list[Moment]:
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


def _with_one_star_each(moments: Sequence[Moment]) -> Iterator[Moment]:
    """An entry's star goes to its first line, or to the first that the table heard."""
    for _, group in groupby(moments, lambda moment: moment.entry_id):
        lines = list(group)
        first = min(lines, key=lambda line: line.audience != TABLE)
        yield from (line if line is first else line._replace(is_starred=False) for line in lines)


def _worth_telling(found: list[Moment]) -> list[Moment]:
    """A critical counts when it felled someone, and corruption when it is there to stay."""
    decisive = {m.entry_id for m in found if m.tag in (Tag.DEFEAT, Tag.OUT_OF_ACTION)}
    lasting = _lasting_corruption([m.entry_id for m in found if m.tag == Tag.CORRUPTION])

    def is_told(moment: Moment) -> bool:
        if moment.tag == Tag.CORRUPTION:
            return bool(moment.stress) or (moment.entry_id, moment.character) in lasting
        return (
            moment.tag in _ALWAYS
            or (moment.tag in _CRITICALS and moment.entry_id in decisive)
            or (moment.tag, moment.text) == (Tag.HARM, _HUNGER)
            or (moment.subject == _PARTY and moment.text.startswith(_TURNING))
        )

    return [m for m in map(_with_the_price, found) if m.is_starred or is_told(m)]


def _with_the_price(moment: Moment) -> Moment:
    """What the threshold cost is only in its line's detail, as in "+1 permanent"."""
    paid = moment.tag == Tag.CORRUPTION and re.match(r"\+(\d+) permanent · ", moment.detail)
    if not paid or moment.text != "reaches the threshold":
        return moment
    text = f"{moment.text} and gains {paid[1]} permanent corruption"
    return moment._replace(text=text, detail="", stress="permanent corruption")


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
    """Its outcome stands where it began."""
    fight_of = hindsight.fights_of(moments)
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
    is_cleansing = moment.tag == Tag.CORRUPTION and not _AMOUNT.search(moment.text)
    if moment.tag in (Tag.DAY, *FIGHTS) or moment.is_starred or is_cleansing:
        return moment.id, moment.text
    who = bool(moment.character and not moment.page) or moment.subject
    return moment.tag, who, moment.text.removesuffix(moment.page), moment.audience == TABLE


def _whom(moment: Moment) -> object:
    """Pages are listed in one beat, however often each was shown."""
    return None if moment.page else (moment.character, moment.subject)


def _quoted(moment: Moment, words: str) -> str:
    """A post is Markdown, and a note from before there were posts is not."""
    if moment.post:
        words = " ".join(unescape(strip_tags(markdown.to_words(as_typed(words)))).split())
    return Truncator(words).chars(_QUOTED)


def _beat(alike: list[Moment], times: int) -> Beat:
    """`times` is how often it befell each of them."""
    first = alike[0]
    subject, *others = dict.fromkeys(moment.subject for moment in alike)
    pages = tuple(dict.fromkeys(moment.page for moment in alike if moment.page))
    text = first.text.removesuffix(first.page).strip()
    if first.tag == Tag.CORRUPTION:
        text = _AMOUNT.sub(lambda amount: str(int(amount[0]) * times), text)
    elif times > 1 and not pages:
        text += f" ({times} times)"
    if others:
        # Naming the others afterwards keeps the line's verb right, whatever it is.
        text += f", and {get_text_list(list(others), 'and')} too"
    has_detail = first.tag in (*_DETAILED, Tag.CORRUPTION, Tag.WHISPER, Tag.PLAIN)
    detail = in_common([moment.detail for moment in alike]) if has_detail else ""
    if first.tag == Tag.WHISPER:
        detail = _quoted(first, detail)
    elif first.tag in FIGHTS:
        text, detail = "", detail if first.tag == Tag.FIGHT_END else "not yet over"
    elif first.tag == Tag.NOTE:
        subject, text, detail = "", f"“{_quoted(first, text)}”", subject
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

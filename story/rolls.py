"""The rolls in a post, such as `[[DEX]]` and `[[2d6]]`.

Each is an entry of its own, made just after the post. So it is undone and amended as any roll is,
and nothing that later happens to the post can touch it.
"""

import re
from dataclasses import replace
from uuid import UUID, uuid4

from campaigns.actions import talk
from campaigns.models import GMS, TABLE, Post
from campaigns.refusals import Refused
from campaigns.steps import posts
from campaigns.text import links
from campaigns.text.links import Link
from engine.log.intent import Adjustment
from engine.log.open_entry import OpenEntry
from engine.markdown import markdown, parser
from rules import dice_box
from rules.dice import DiceError
from rules.dice_box import AbilityRoll
from sheets.actions import ability_tests
from sheets.models import Character

MAX_ROLLS = 10

# "[[1984]]" is more likely a page than a slip in a roll.
_DIE_OR_SIGN = re.compile(r"(?i)d\d|[-+]")


def is_live(post: Post, *, by_gm: bool) -> bool:
    """In a GM's own words a test is a button that calls for it, and `[[2d4 Husk]]` is a fight."""
    return by_gm and post.voice != Post.Voice.CHARACTER


def in_text(text: str, *, live: bool) -> list[Link]:
    """It refuses a slip, such as `[[2d6+]]`, which would otherwise pass for words."""
    found = []
    for link in map(Link.read, parser.outside_code(links.LINK, text)):
        try:
            found += [link] * _is_roll(link, live=live)
        except DiceError as error:
            is_slip = _DIE_OR_SIGN.search(link.target) and dice_box.is_meant_as_roll(link.target)
            if is_slip and not live:
                raise Refused(f"[[{link.target}]] cannot be rolled. {error}") from None
    return found


def marked(text: str, *, live: bool) -> str:
    """The text with its rolls as code, so that they show as made and cannot be tapped."""

    def mark(link: Link) -> Link | str:
        try:
            return f"{link.label} `{link.target}`".strip() if _is_roll(link, live=live) else link
        except DiceError:
            return link

    return markdown.relink(text, mark)


def roll_in_post(entry: OpenEntry) -> None:
    for post, line in posts.written_in(entry):
        live = is_live(post, by_gm=entry.member.is_gm)
        audiences = (line.audience, posts.writer_and_gms(post, by_gm=entry.member.is_gm))
        found = [
            (link, audience)
            for text, audience in zip(posts.parts(post.text), audiences, strict=True)
            for link in in_text(text, live=live)
        ]
        if len(found) > MAX_ROLLS:
            raise Refused(f"A post can hold at most {MAX_ROLLS} rolls.")
        for link, audience in found:
            _roll(entry, post, link, audience)


def _is_roll(link: Link, *, live: bool) -> bool:
    asked = dice_box.read(link.target)
    if isinstance(asked, AbilityRoll):
        # "[[DEX to climb]]" is a test, and "[[Con artist]]" a page.
        return not live and (not asked.label or link.target[:3].isupper())
    return not (live and asked.label)


def _roll(entry: OpenEntry, post: Post, link: Link, audience: str) -> None:
    """Whoever can read that part of the post sees the roll."""
    intent = replace(
        entry.intent,
        key=uuid4(),
        adjustment=Adjustment(),
        narration="",
        secret=audience != TABLE,
        confidant=None if audience in (TABLE, GMS) else UUID(audience),
    )
    asked = dice_box.read(link.target)
    if isinstance(asked, AbilityRoll):
        asked = replace(asked, label=link.label or asked.label)
        ability_tests.take_typed_test(intent, _tested(entry, post), asked)
    else:
        talk.roll_dice(intent, link.target)


def _tested(entry: OpenEntry, post: Post) -> Character:
    if post.character:
        return entry.read(Character, post.character)
    raise Refused("A test needs a character. Post it as one, in the story.")

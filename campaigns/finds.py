"""What “Find or do anything” offers of the campaign itself: its pages, tables, rules and help."""

import html
import re
from collections.abc import Iterator

from django.utils.html import strip_tags

from campaigns import manual
from campaigns.models import Member, RollTable
from campaigns.text.names import by_name, name_key
from engine.live.renderer import Renderer
from engine.web.finder import Opens, Rank, Result, finds, has_words
from rules.glossary import MEANINGS

MAX_RULES = 4
_TOPIC = re.compile(r'<section[^>]* id="([\w-]+)"[^>]*>.*?<h2[^>]*>(.*?)</h2>(.*?)</section>', re.S)
_PARAGRAPH = re.compile(r"<(p|li)\b[^>]*>(.*?)</\1>", re.S)


@finds
def commands(gm: Member, typed: str) -> Iterator[Result]:
    here = [gm.campaign_id]
    yield Result("Party", "users", "campaigns:table", here, keywords="people stash table")
    yield Result("Settings", "settings", "campaigns:settings", here, keywords="rename delete")
    yield Result("House rules", "settings", "campaigns:house_rules", here, keywords="settings")
    yield Result("Rules", "book-open", "campaigns:rules", here)
    if gm.campaign.home_id is None:
        invite = ("qr-code", "campaigns:invite", here, Opens.DIALOG)
        yield Result("Invite players", *invite, keywords="qr")
    yield Result("Note to the table", "pencil", "campaigns:tell_table", here, Opens.DIALOG)


@finds
def tables(gm: Member, typed: str) -> Iterator[Result]:
    for table in by_name(RollTable.objects.filter(campaign=gm.campaign).only("name", "dice")):
        roll = ("table-2", "library:roll_table", [table.pk], Opens.ACTION)
        yield Result(str(table), *roll, f"Roll {table.dice} on this table", "roll table")
        secret = {"roll-secret": "on"}
        yield Result(f"{table}, in secret", *roll, "Only GMs see the roll", values=secret)


@finds
def explanations(gm: Member, typed: str) -> Iterator[Result]:
    yield Result("Help: the manual", "book-open", "campaigns:manual", [], keywords="docs guide")
    primer = ("book-open", "campaigns:primer", ())
    yield Result("Help: how to play", *primer, hint="Polarhack in three minutes")
    if len(key := name_key(typed)) < 2:
        return
    for word, meaning in MEANINGS.items():
        if name_key(word) == key:
            yield Result(word, *primer, hint=meaning, rank=Rank.WORDS)
    for chapter in manual.chapters().values():
        page = ("book-open", "campaigns:chapter", [chapter.name], Opens.PAGE)
        for anchor, heading in {"": chapter.title, **chapter.sections}.items():
            # Whatever does the thing comes before the page that describes it.
            if has_words(heading, key):
                hint = f"In the manual: {chapter.title}"
                yield Result(heading, *page, hint, suffix=f"#{anchor}", rank=Rank.KEYWORDS)


@finds
def rules(gm: Member, typed: str) -> Iterator[Result]:
    """Read from the Rules page as it is rendered, so that the answers follow the house rules."""
    if len(key := name_key(typed)) < 3:
        return
    found = []
    for anchor, heading, body in _TOPIC.findall(Renderer(gm, {}).html("rules")):
        topic, paragraphs = _text(heading), [_text(p) for _, p in _PARAGRAPH.findall(body)]
        if has_words(topic, key) and paragraphs:
            found.append((-1, anchor, topic, paragraphs[0]))
            continue
        # A paragraph that opens with the word is likelier to define it.
        matching = (text for text in paragraphs if has_words(f"{topic} {text}", key))
        found += [(_place(key, text), anchor, topic, text) for text in matching]
    for place, anchor, topic, text in sorted(found)[:MAX_RULES]:
        rank = Rank.WORDS if place < 0 else Rank.KEYWORDS
        page = ("book-open", "campaigns:rules", [gm.campaign_id])
        yield Result(topic, *page, hint=text, suffix=f"#{anchor}", rank=rank)


def _text(markup: str) -> str:
    # A paragraph opens with a tag that says whether it is a rule, a ruling or a stand-in.
    marked = re.sub(r"^\s*(<span[^>]*>[^<]+)</span>", r"\1:</span>", markup)
    return " ".join(html.unescape(strip_tags(marked)).split())


def _place(key: str, text: str) -> int:
    return len(name_key(text).partition(key.split()[0])[0])

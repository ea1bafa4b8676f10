"""The lines of an entry. A page has a hundred of them, so they are built without a template."""

from collections.abc import Sequence

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from campaigns.models import GMS, TABLE, Line, Tag
from engine.log import live_lines
from engine.log.outline import Fold, Outline, outline
from engine.markdown import markdown
from engine.markdown.talk import as_typed
from engine.templatetags.design import die, render_icon

register = template.Library()
register.filter(outline)

# More dice than this take a row of their own, and an icon stands beside the line.
DICE_BESIDE = 2
# The log shows this many characters of a post. The rest is in the story.
POST_START = 1000

_ICONS: dict[str, str] = {
    Tag.NOTE: "pencil",
    Tag.WHISPER: "message-circle",
    Tag.CALL: "hourglass",
    Tag.PASS: "check",
    Tag.FAIL: "x",
    Tag.HARM: "heart-crack",
    Tag.HEALING: "heart",
    Tag.OUT_OF_ACTION: "skull",
    Tag.DEATH: "skull",
    Tag.DEFEAT: "skull",
    Tag.CORRUPTION: "moon",
    Tag.STIGMA: "moon",
    Tag.TARRING: "moon",
    Tag.SCAR: "heart-crack",
    Tag.EFFECT: "sparkles",
    Tag.REST: "flame",
    Tag.LEVEL: "sparkles",
    Tag.FIGHT_START: "swords",
    Tag.FIGHT_END: "swords",
    Tag.DAY: "map-pin",
    Tag.SHOWN: "eye",
    Tag.QUEST: "scroll-text",
    Tag.LOOT: "gem",
    Tag.TROUBLE: "triangle-alert",
    Tag.UNDO: "undo-2",
}


@register.simple_tag
def entry_lines(laid_out: Outline, lines: Sequence[Line]) -> SafeString:
    """A line for the GMs alone is marked so, if others see the rest of the entry."""
    is_mixed = not are_for_gms(lines)
    parts = [_line(laid_out.headline, Fold.WHOLE, is_mixed, _mark(laid_out))]
    parts += [_line(line, fold, is_mixed) for line, fold in laid_out.rest]
    return SafeString("\n".join(parts))


def _line(line: Line, fold: Fold, is_mixed: bool, mark: str = "") -> SafeString:
    dice = SafeString("".join(die(each["sides"], each["face"], each["kept"]) for each in line.dice))
    aside = render_icon("eye-off") if is_mixed and line.audience == GMS else ""
    return format_html(
        '<div class="line{fold}{verdict}" data-tag="{tag}"{about}>{mark}{dice}'
        '<p><span class="line__text">{subject}{text}</span>{aside}{detail}</p></div>',
        fold=f" line--{fold}" if fold else "",
        verdict=" line--verdict" if line.is_verdict else "",
        tag=line.tag,
        about=_if_any(' data-of="{}"', line.character),
        mark=mark,
        dice=_if_any('<span class="line__dice">{}</span>', dice),
        subject=_if_any("<strong>{}</strong> ", line.subject),
        text=stressed(line),
        aside=_if_any(
            ' <span class="shade secrecy" role="img" aria-label="Only GMs see this">{}</span>',
            aside,
        ),
        detail=_if_any(" <small>{}</small>", _detail(line)),
    )


def _detail(line: Line) -> str:
    return _post_words(line) if line.post and line.detail else unbroken(line.detail)


def _post_words(line: Line) -> SafeString:
    words = markdown.to_words(as_typed(line.words))
    if len(line.words) <= POST_START:
        return words
    start = SafeString(Truncator(words).chars(POST_START, html=True))
    return format_html(
        '{} <a href="{}">Read on</a>', start, reverse("story:post", args=[line.post])
    )


def _if_any(html: str, value: object) -> SafeString:
    return format_html(html, value) if value else SafeString()


def _mark(laid_out: Outline) -> str:
    """What stands beside the headline, unless its dice do."""
    line, tally = laid_out.headline, laid_out.tally
    if tally:
        return die(20, tally, label=f"{tally} passed")
    if line.dice:
        return render_icon("dices") if len(line.dice) > DICE_BESIDE else ""
    return render_icon(_ICONS[line.tag]) if line.tag in _ICONS else ""


def stressed(line: Line) -> str:
    """A line's text, with the words that say how it went marked for the tag's colour."""
    if line.post and line.tag == Tag.NOTE:
        return _post_words(line)
    if line.tag == Tag.CUE:
        return live_lines.cues(line)
    if line.tag in (Tag.SHOWN, Tag.QUEST) and line.stress and line.text.endswith(line.stress):
        return live_lines.shown(line)
    text, stress = line.text, line.stress
    if stress and text.endswith(stress):
        return format_html("{}<em>{}</em>", text.removesuffix(stress), stress)
    if stress and text.startswith(stress):
        return format_html("<em>{}</em>{}", stress, text.removeprefix(stress))
    return text


def unbroken(detail: str) -> str:
    """Keep a short part, such as "HP 12 → 8", on one line."""
    parts = detail.split(" · ")
    return " · ".join(p.replace(" ", "\N{NO-BREAK SPACE}") if _is_figure(p) else p for p in parts)


def _is_figure(part: str) -> bool:
    return len(part) < 20 and any(map(str.isdigit, part))


@register.filter
def whispered_with(line: Line) -> str:
    """The player on the other end of a whisper. An imported one has lost them."""
    return line.audience if line.tag == Tag.WHISPER and line.audience not in (GMS, TABLE) else ""


@register.filter
def are_for_gms(lines: Sequence[Line]) -> bool:
    return all(line.audience == GMS for line in lines)

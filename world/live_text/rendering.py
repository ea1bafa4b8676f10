"""Live text as HTML for one viewer."""

import json
from collections.abc import Iterator
from uuid import UUID

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from campaigns.log import live_lines
from campaigns.models import RollTable
from campaigns.templatetags.design import render_icon
from campaigns.text import links, markdown
from campaigns.text.checkboxes import Checkbox
from campaigns.text.links import Link
from campaigns.text.names import name_key
from encounters.models import Encounter
from rules.consequences import Consequence
from sheets.models import Character
from world.live_text import cues
from world.live_text.cues import Cue, Dice, Foes, Found, Test
from world.live_text.directory import Directory, Title


def render(text: str, directory: Directory, ticks: tuple[UUID, str] | None = None) -> SafeString:
    """`ticks` names the page and field whose checkboxes the viewer may tick."""
    return SafeString("".join(_parts(text, directory, ticks))) if text else SafeString("")


def _parts(text: str, directory: Directory, ticks: tuple[UUID, str] | None) -> Iterator[str]:
    pieces = markdown.to_pieces(text)
    drawn: dict[tuple[Link, bool], str] = {}
    for place, piece in enumerate(links.with_costs(pieces)):
        if isinstance(piece, Checkbox):
            yield _checkbox(piece, ticks)
        elif isinstance(piece, Link):
            before, after = str(pieces[place - 1]), str(pieces[place + 1])
            key = piece, before.endswith("<p>") and after.startswith("</p>")
            if key not in drawn:
                drawn[key] = _link(piece, directory, is_alone=key[1])
            yield drawn[key]
        else:
            yield piece


def _checkbox(box: Checkbox, ticks: tuple[UUID, str] | None) -> SafeString:
    action = SafeString(" disabled")
    if ticks:
        values = {"field": ticks[1], "line": box.line, "digest": box.digest}
        action = format_html(
            ' hx-post="{}" hx-vals="{}"',
            reverse("world:tick", args=[ticks[0]]),
            json.dumps(values | {"is_ticked": not box.is_ticked}),
        )
    return format_html(
        '<button type="button" class="tick" role="checkbox" aria-checked="{}" aria-label="{}"{}>'
        "{}</button>",
        json.dumps(box.is_ticked),
        box.label or "Done",
        action,
        render_icon("check"),
    )


def _link(link: Link, directory: Directory, *, is_alone: bool) -> SafeString:
    viewer = directory.viewer
    cue = None if viewer.is_spectator else cues.read(link.target, directory)
    if isinstance(cue, Title | Character):
        return _anchor(link, cue, directory)
    if viewer.campaign.finished or not (cue or viewer.is_gm):
        return escape(link.text)
    if cue is None:
        return format_html(
            '<button type="button" class="missing" hx-get="{}?{}" hx-target="#dialog"'
            ' title="Make this page">{}</button>',
            reverse("world:new", args=[viewer.campaign_id]),
            urlencode({"title": link.target}),
            link.text,
        )
    url = reverse("world:follow", args=[viewer.campaign_id])
    if is_alone and isinstance(cue, Encounter):
        return _encounter_row(url, link, cue)
    tone, hint = describe(cue)
    text = link.text.replace("-", "\N{MINUS SIGN}") if isinstance(cue, Test) else link.text
    return live_lines.button(url, Link(link.target, text), f"cue {tone}", hint)


def _anchor(link: Link, cue: Title | Character, directory: Directory) -> SafeString:
    # A link by a former name shows the present one.
    text = link.label or (link.target if name_key(link.target) == name_key(cue) else cue)
    if isinstance(cue, Character):
        return format_html('<a href="{}">{}</a>', cue.get_absolute_url(), text)
    return format_html('<a href="{}?page={}" data-page>{}</a>', directory.index_url, cue.pk, text)


def _encounter_row(url: str, link: Link, encounter: Encounter) -> SafeString:
    counts: dict[tuple[str, bool], int] = {}
    for foe in encounter.foes.order_by("position").values_list("name", "hidden"):
        counts[foe] = counts.get(foe, 0) + 1
    foes = (f"{n} × {name}{' (hidden)' * hidden}" for (name, hidden), n in counts.items())
    verb = "Start" if encounter.state == Encounter.State.PREPARED else "Open"
    button = live_lines.button(url, Link(link.target, verb), "button", f"{verb} {encounter}")
    return format_html(
        '<span class="row fight-row">{}<span class="row__main"><b>{}</b> <small>{}</small></span>'
        "{}</span>",
        render_icon("swords", "harm"),
        link.label or encounter,
        ", ".join(foes),
        button,
    )


def describe(cue: Cue) -> tuple[str, str]:
    """A link's colour, and the words that say what tapping it does."""
    match cue:
        case Title():
            return "aurora", cue.kind.capitalize()
        case Character():
            return "aurora", "Character"
        case Dice():
            return "light", "Roll it"
        case RollTable():
            return "light", f"Roll on {cue}"
        case Test():
            return "aurora", f"Call for {cue.roll}{f', or {cue.cost}' if cue.cost else ''}"
        case Consequence():
            return "shade" if cue.corruption else "harm", f"{cue}, for the picked characters"
        case Foes():
            return "harm", f"A fight with {cue.count} × {cue.creature}"
        case Found():
            return "light", "The party finds it"
        case Encounter():
            return "harm", "Encounter"

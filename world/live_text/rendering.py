"""Live text as HTML for one viewer."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from uuid import UUID

from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from campaigns.models import RollTable
from campaigns.text import links
from campaigns.text.links import Link, at_heading
from campaigns.text.names import name_key
from encounters.models import Encounter
from engine.log import live_lines
from engine.markdown import markdown
from engine.markdown.checkboxes import Checkbox
from engine.markdown.sections import Outline, heading_key
from engine.templatetags.design import render_icon
from rules.consequences import Consequence
from rules.effects import Borne
from sheets.models import Character
from world.live_text import cues
from world.live_text.cues import Cue, Dice, Foes, Found, Heading, Stall, Test
from world.live_text.directory import Directory, Title
from world.models import Page

# One text may embed this many parts, from pages that come to this many characters.
MAX_EMBEDS = 30
MAX_EMBEDDED = 150_000


@dataclass
class LiveText:
    """Renders one text."""

    directory: Directory
    by_player: bool = False
    # The page that it is on, and the field if the viewer may tick its checkboxes.
    page: UUID | None = None
    ticks: str = ""
    embeds_left: int = MAX_EMBEDS
    _room: int = MAX_EMBEDDED
    _sources: dict[UUID, tuple[str, str]] = field(default_factory=dict)

    def render(self, text: str) -> SafeString:
        return SafeString("".join(self._parts(text)) if text else "")

    def _parts(self, text: str) -> Iterator[str]:
        pieces = markdown.to_pieces(text)
        drawn: dict[tuple[Link, bool], str] = {}
        for place, piece in enumerate(links.with_costs(pieces)):
            if isinstance(piece, Checkbox):
                yield _checkbox(piece, self.page, self.ticks)
            elif isinstance(piece, Link):
                before, after = str(pieces[place - 1]), str(pieces[place + 1])
                key = piece, before.endswith("<p>") and after.startswith("</p>")
                if piece.embeds or key not in drawn:
                    drawn[key] = self._link(piece, is_alone=key[1])
                yield drawn[key]
            else:
                yield piece

    def _link(self, link: Link, *, is_alone: bool) -> SafeString:
        viewer, cue = self.directory.viewer, self._cue(link)
        if link.embeds and isinstance(cue, Title | Heading) and (html := self._embed(link, cue)):
            return html
        if viewer.is_spectator:
            return escape(link.text)
        if isinstance(cue, Title | Heading | Character):
            return self._anchor(link, cue)
        if viewer.campaign.finished or not (cue or viewer.is_gm):
            return escape(link.text)
        if cue is None:
            return format_html(
                '<button type="button" class="missing" hx-get="{}?{}" hx-target="#dialog"'
                ' title="Make this page">{}</button>',
                reverse("world:new", args=[viewer.campaign_id]),
                urlencode({"title": link.place[0][: links.MAX_LENGTH]}),
                link.text,
            )
        url = reverse("world:follow", args=[viewer.campaign_id])
        if is_alone and isinstance(cue, Encounter):
            return _encounter_row(url, link, cue)
        tone, hint = describe(cue)
        text = link.text.replace("-", "\N{MINUS SIGN}") if isinstance(cue, Test) else link.text
        # A table's former name may be a secret.
        target = cue.name if isinstance(cue, RollTable) and not viewer.is_gm else link.target
        return live_lines.button(url, Link(target, text), f"cue {tone}", hint)

    def _cue(self, link: Link) -> Cue | None:
        if self.directory.viewer.is_spectator and not link.embeds:
            return None
        if self.page and (shared := self.directory.shared.get(self.page)):
            return self._cue_from_home(link, shared)
        cue, (name, heading) = (
            cues.read(link.target, self.directory, by_player=self.by_player),
            link.place,
        )
        if not (cue or name) and self.page in self.directory.pages:
            return Heading(self.directory.pages[self.page], heading)
        return cue

    def _cue_from_home(self, link: Link, shared: Title) -> Cue | None:
        """A shared page links to the home's pages first. In the game its writer is no GM."""
        find, (name, heading) = self.directory.find_shared, link.place
        if page := find(link.target, by_player=self.by_player):
            return page
        page = find(name, by_player=self.by_player) if name else shared
        if page and heading:
            return Heading(page, heading)
        return cues.read(link.target, self.directory, by_player=True)

    def _anchor(self, link: Link, cue: Title | Heading | Character) -> SafeString:
        if isinstance(cue, Character):
            text = link.label or (link.target if name_key(link.target) == name_key(cue) else cue)
            return format_html('<a href="{}">{}</a>', cue.get_absolute_url(), text)
        page, heading = (cue.page, cue.heading) if isinstance(cue, Heading) else (cue, "")
        name = link.place[0] if heading else link.target
        # A link by a former title shows the present one.
        is_former = name_key(name) != page.key and page.is_called(name)
        text = link.label or at_heading(page.title if is_former else name, heading) or heading
        url = f"{self.directory.index_url}?page={page.pk}"
        place = "" if heading.startswith("^") else heading_key(heading)
        return format_html('<a href="{}{}" data-page>{}</a>', url, place and f"#{place}", text)

    def _embed(self, link: Link, cue: Title | Heading) -> SafeString | None:
        """None if it should be only a link. What is embedded embeds nothing more."""
        page, heading = (cue.page, cue.heading) if isinstance(cue, Heading) else (cue, "")
        if self.embeds_left <= 0 or self._room <= 0 or (page.author_name and not self.by_player):
            return None
        self.embeds_left -= 1
        text, gm_text = (self._part(each, heading) for each in self._source(page))
        self._room -= len(text) + len(gm_text)
        if not (text or gm_text):
            return None
        inner = replace(
            self, page=page.pk, ticks="", embeds_left=0, by_player=bool(page.author_name)
        )
        secret = replace(inner, by_player=False).render(gm_text)
        return format_html(
            '<blockquote class="embed">{}{}<footer>{}</footer></blockquote>',
            inner.render(text),
            secret
            and format_html(
                '<section class="secret"><p class="eyebrow">GM only</p>{}</section>', secret
            ),
            self._link(link._replace(embeds=False), is_alone=False),
        )

    def _source(self, page: Title) -> tuple[str, str]:
        if page.pk not in self._sources:
            home = self.directory.home if page.pk in self.directory.shared else None
            viewer = (home or self.directory).viewer
            found = Page.objects.seen_by(viewer).filter(pk=page.pk).first() or Page()
            self._sources[page.pk] = found.text, found.gm_text if viewer.is_gm else ""
        return self._sources[page.pk]

    def _part(self, text: str, heading: str) -> str:
        if not (heading and text):
            return text
        # Finding a heading takes about a fifth of the work of showing the text.
        self._room -= len(text) // 5
        try:
            return Outline(text).part(heading)
        except ValidationError:
            return ""


def render(text: str, directory: Directory, *, by_player: bool = False) -> SafeString:
    """For a text that is on no page."""
    return LiveText(directory, by_player).render(text)


def _checkbox(box: Checkbox, page: UUID | None, ticks: str) -> SafeString:
    action = SafeString(" disabled")
    if ticks:
        values = {"field": ticks, "line": box.line, "digest": box.digest}
        action = format_html(
            ' hx-post="{}" hx-vals="{}"',
            reverse("world:tick", args=[page]),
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
        case Heading():
            return describe(cue.page)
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
        case Borne():
            return "shade", f"{cue.name}, for the picked characters. {cue.effect.sentence}".strip()
        case Foes():
            return "harm", f"A fight with {cue.count} × {cue.creature}"
        case Found():
            return "light", "The party finds it"
        case Stall():
            return "light", f"Stock and open {cue.name}"
        case Encounter():
            return "harm", "Encounter"

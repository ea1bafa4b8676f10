"""Entries as HTML, for one viewer. Pages, responses and the stream all render through here."""

import re
from collections.abc import Sequence

from django.core.cache import cache
from django.db.models import Prefetch, prefetch_related_objects
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.models import Entry, Member, Post
from engine import access
from engine.log import conclusions


def render(entries: Sequence[Entry], viewer: Member) -> SafeString:
    return format_html_join("", "{}", ((html,) for html in render_each(entries, viewer)))


def render_each(entries: Sequence[Entry], viewer: Member) -> list[SafeString]:
    return list(by_cache_key(entries, viewer).values())


def by_cache_key(entries: Sequence[Entry], viewer: Member) -> dict[str, SafeString]:
    """Entries rarely change, and viewers who see the same thing share its HTML."""
    controls = [access.controls(viewer, entry) for entry in entries]
    keys = [_cache_key(e, viewer, c) for e, c in zip(entries, controls, strict=True)]
    rendered = cache.get_many(keys)
    missing = [
        each for each in zip(entries, controls, keys, strict=True) if each[2] not in rendered
    ]
    if len(missing) > 1:
        unread = [entry for entry, _, _ in missing]
        prefetch_related_objects(unread, Prefetch("lines", to_attr="all_lines"))
    for entry, may, key in missing:
        lines = [line for line in entry.all_lines if viewer.hears(line.audience)]
        # Dice that were rolled out of sight, for a hidden foe, must leave no mark on the entry.
        rolled = any(line.dice for line in lines)
        context = {"entry": entry, "lines": lines, "rolled": rolled, "may": may}
        context["starred"] = entry.is_starred_for(viewer)
        # Streams are not compressed, and template tags leave much white space behind.
        html = render_to_string("campaigns/log/entry.html", context)
        rendered[key] = re.sub(r">\s\s+<", ">\n<", html).strip()
        cache.set(key, rendered[key])
    return {key: SafeString(rendered[key]) for key in keys}


def announcement(entry: Entry, viewer: Member) -> str:
    """A new entry, and the earlier ones that it names.
    Blank when the viewer may see no line of it: even a bare event would betray a secret."""
    if not entry.is_seen_by(viewer):
        return ""
    named: list[Entry] = []
    if entry.names_earlier:
        prefetch_related_objects([entry], "undoes", "reveals")
        earlier = [*entry.undoes.all(), *entry.reveals.all()]
        earlier += Entry.objects.filter(pk__in=dict(entry.reinstates)).exclude(undone_by=entry)
        earlier += Entry.objects.filter(pk=entry.star_on) if entry.star_on else []
        reworded = entry.changes.filter(model=Post._meta.label_lower).values("row")
        earlier += Entry.objects.filter(lines__post__in=reworded)
        earlier += conclusions.touched_by(entry).exclude(pk=entry.pk)
        named = [each for each in dict.fromkeys(earlier) if each.is_seen_by(viewer)]
    return format_html(
        '<div data-entry="{}">{}</div>', entry.public_id, render([entry, *named], viewer)
    )


def _cache_key(entry: Entry, viewer: Member, controls: frozenset[str]) -> str:
    heard = "".join(str(int(viewer.hears(audience))) for audience in entry.audiences)
    marks = (
        entry.undone_by_id,
        entry.revealed_by_id,
        entry.is_outdated,
        entry.edited_at and entry.edited_at.timestamp(),
        entry.is_starred_for(viewer),
    )
    state = ":".join(map(str, marks))
    return f"entry:{entry.public_id.hex}:{state}:{heard}:{'-'.join(sorted(controls))}"

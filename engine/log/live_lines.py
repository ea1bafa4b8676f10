"""The links in a line of the log. An entry's HTML is kept for good, so each says only what was
written, and `world` finds out what that means when it is tapped."""

import json

from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from campaigns.models import Line
from campaigns.text import links
from campaigns.text.links import Link


def cues(line: Line) -> SafeString:
    url = reverse("world:follow", args=[line.campaign_id])
    pieces = links.with_costs(links.split(line.text))
    return SafeString("".join(button(url, p) if isinstance(p, Link) else escape(p) for p in pieces))


def button(url: str, link: Link, kind: str = "chip chip--shade", title: str = "") -> SafeString:
    return format_html(
        '<button type="button" class="{}" hx-post="{}" hx-vals="{}" hx-include="{}"'
        ' hx-target="#dialog" title="{}">{}</button>',
        kind,
        url,
        json.dumps({"to": link.target}),
        # The picked characters. htmx logs an error if a selector finds nothing, as off the screen.
        ".card__pick, #live",
        title or link.target,
        link.text,
    )


def shown(line: Line) -> SafeString:
    """A line that ends in the title of a page, which is its `stress`."""
    title = line.stress or ""
    return format_html(
        '{}<a href="{}?{}" data-page data-script="{}">{}</a>',
        line.text.removesuffix(title),
        reverse("world:index", args=[line.campaign_id]),
        urlencode({"page": title}),
        static("js/world.js"),
        title,
    )

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from engine.live import cursors, reader, revisions
from engine.log import paging
from engine.markdown import markdown

register = template.Library()
register.filter("markdown", markdown.to_html)
register.simple_tag(paging.page, name="log_page")
register.simple_tag(cursors.for_page, name="stream_start")
register.simple_tag(reader.made_for)
register.simple_tag(revisions.entries_seen, name="stamp")


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, label: str, name: str, *args: str) -> SafeString:
    url = reverse(name, args=[context["member"].campaign_id, *args])
    table = context["member"].campaign.get_absolute_url()
    # A section of the campaign stays current on the pages under it.
    section, *_ = url.removeprefix(table).split("/")
    here = context["request"].path.removeprefix(table)
    current = "page" if here.split("/")[0] == section and here[:1] != "/" else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)

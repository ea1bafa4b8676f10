"""Placing live regions in templates."""

from functools import partial
from uuid import UUID

from django import template
from django.core.cache import caches
from django.core.cache.utils import make_template_fragment_key
from django.template.base import FilterExpression, Parser, Token
from django.utils.html import format_html
from django.utils.safestring import SafeString

from engine.live import regions, renderer
from engine.live.renderer import Renderer

register = template.Library()


@register.simple_tag(takes_context=True)
def region(context: template.Context, name: str, pk: UUID | None = None) -> SafeString:
    address = renderer.address_of(name, pk)
    # What is cached leaves the regions inside it to be filled in afterwards.
    if "request" not in context or "in_frame" in context:
        return renderer.placeholder(address)
    return _renderer(context).html(address)


@register.simple_tag
def region_later(name: str, pk: UUID | None = None) -> SafeString:
    """An empty region, which the page asks for once it shows. It is for what starts out of sight,
    such as a tab, and must not be placed inside another region."""
    return renderer.element(renderer.address_of(name, pk))


@register.simple_tag
def region_when_seen(name: str, pk: UUID | None = None) -> SafeString:
    """A region that costs nothing until it comes into view, as when a fold is opened."""
    html = '<div id="wanted-{0}" data-wanted="{0}" data-keep></div>'
    return format_html(html, renderer.address_of(name, pk))


@register.simple_tag(takes_context=True)
def slot(
    context: template.Context, name: str, pk: UUID | None = None, *, later: bool = False
) -> SafeString:
    """Every region that was declared for this slot, and that the viewer may see."""
    shown = (each for each in regions.in_slot(name) if each.can_see(context["member"]))
    place = region_later if later else partial(region, context)
    return SafeString("".join(place(each.name, pk) for each in shown))


@register.tag
def frame(parser: Parser, token: Token) -> template.Node:
    """As `{% cache %}`, for what stands around regions and never changes. The regions stay live.

    `{% frame "name" more... %}` is kept for the page's path, the viewer's campaign and role, and
    its arguments.
    """
    arguments = [parser.compile_filter(each) for each in token.split_contents()[1:]]
    nodelist = parser.parse(["endframe"])
    parser.delete_first_token()
    return _Frame(nodelist, arguments)


class _Frame(template.Node):
    def __init__(self, nodelist: template.NodeList, arguments: list[FilterExpression]) -> None:
        self.nodelist, self._arguments = nodelist, arguments

    def render(self, context: template.Context) -> str:
        # A sheet keeps its path when its character moves to another campaign.
        member = context["member"]
        vary_on = [each.resolve(context) for each in self._arguments]
        vary_on += [context["request"].path, member.is_gm, member.campaign_id]
        vary_on.append(member.campaign.is_home)
        with context.push(in_frame=True):
            key = make_template_fragment_key("frame", vary_on)
            html = caches["regions"].get_or_set(key, lambda: self.nodelist.render(context))
        return _renderer(context).fill(str(html))


def _renderer(context: template.Context) -> Renderer:
    request = context["request"]
    if not hasattr(request, "renderer"):
        request.renderer = Renderer(context["member"], request.POST or request.GET)
    found: Renderer = request.renderer
    return found

"""A walk through every page and dialog. Its stops come from the URLconf, so none is forgotten."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.db import connections
from django.template.loader import render_to_string
from django.test import RequestFactory
from django.urls import reverse
from playwright.sync_api import expect

from accounts import recovery
from campaigns.actions import talk
from library.shelves import SHELVES
from rules.hindrances import Hindrance
from sheets.actions import harm, whispers
from sheets.forms.characters import PARTS
from sheets.models.thing import Kind
from tests.browser.hands import dialog
from tests.cast import Visitor, by, change, fresh, url
from tests.polarhack_site.world import ROUTES, World
from world.models import Clock, LootItem, Page, Shop, Ware

# No URL shows these on request.
ERROR_PAGES = (
    "400.html",
    "500.html",
    "503.html",
    "accounts/locked_out.html",
    "accounts/by_invite.html",
)
# No GET in this campaign shows these, so detours go there.
PACK, PARTS_OF_A_TABLE = "encounters/pack.html", "library/pick_part.html"

# The screen behind the dialogs has a stop of its own, and is dear to lay out at every width.
KEEP_ONLY_THE_STYLES = """() => {
    document.head.append(...document.querySelectorAll("main link[rel=stylesheet]"));
    document.querySelector("main").replaceChildren();
}"""


def long_name(name):
    """Sixty characters, with nowhere to break."""
    return f"{name}{'Nordenskiöld' * 5}"[:60]


def whole_screens():
    """The templates of pages and dialogs, which are those that extend a frame."""
    folder = settings.BASE_DIR / "templates"
    texts = {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*.html")}
    return {name for name, text in texts.items() if "{% extends" in text}


def fetch(client, path):
    """In a thread, because an async view cannot be called beside Playwright's event loop."""
    with ThreadPoolExecutor(1) as thread:
        response = thread.submit(client.get, path, follow=True).result()
        thread.submit(connections.close_all)
    return response


def answers(who, paths):
    client = Visitor(who)
    for name, path in paths:
        response = fetch(client, path)
        if not response.streaming and "html" in response.get("Content-Type", ""):
            yield name, path, response


def sort_out(answered):
    pages, dialogs = {}, {}
    for name, path, response in answered:
        if "<html" in response.text:
            # One stop for each kind of refusal, and for each place that redirects lead to.
            landed = response.redirect_chain[-1][0] if response.redirect_chain else path
            same = response.templates[0].name if response.status_code > 400 else landed
            pages.setdefault(same.partition("?next")[0], (name, path))
        elif 'id="dialog-title"' in response.text:
            dialogs.setdefault(path, name)
    return pages.values(), dialogs


def open_dialog(page, path):
    page.evaluate("path => htmx.ajax('GET', path, '#dialog')", path)
    expect(dialog(page)).to_be_visible()


def show_error(page, template):
    html = render_to_string(template, request=RequestFactory().get("/"))
    # This process names static files plainly, and the server has only their hashed copies.
    hashed = json.loads((settings.STATIC_ROOT / "staticfiles.json").read_text())["paths"]
    html = re.sub(r'(?<=/static/)[^"#]+', lambda name: hashed[name[0]], html)
    page.route(
        "**/error/", lambda route: route.fulfill(body=html, content_type="text/html"), times=1
    )
    page.goto("/error/")


class Tour:
    """A walk leaves a page at each stop in turn, and yields the stop's name and the page."""

    def __init__(self, cast):
        self.cast, self.world = cast, World(cast)
        self.paths = {name: self.world.url(name) for name in ROUTES} | self._variants()
        self._lengthen_names()

    def templates(self):
        """Those that the walks draw."""
        drawn = {*ERROR_PAGES, PACK, PARTS_OF_A_TABLE}
        for who, paths in self._visitors():
            for *_, response in answers(who, paths):
                drawn |= {template.name for template in response.templates}
        return drawn

    def walk(self, visit):
        for who, paths in self._visitors():
            pages, dialogs = sort_out(answers(who, paths))
            page = visit(who, "campaigns:home", moments=True)
            for name, path in pages:
                page.goto(path)
                yield f"{name} for {who}", page
            if who and who.is_gm:
                page.goto(self.paths["encounters:screen"])
                page.evaluate(KEEP_ONLY_THE_STYLES)
                for path, name in dialogs.items():
                    open_dialog(page, path)
                    yield name, page
                    page.keyboard.press("Escape")
                    expect(dialog(page)).to_be_hidden()
        for template in ERROR_PAGES:
            show_error(page, template)
            yield template, page

    def _visitors(self):
        for who, prefixes in (
            (self.cast.gm, ""),
            (self.cast.player, ("campaigns:", "sheets:sheet", "world:index", "journeys:index")),
            (None, ("accounts:", "campaigns:join")),
        ):
            yield who, [each for each in self.paths.items() if each[0].startswith(prefixes)]

    def _variants(self):
        cast, campaign = self.cast, self.cast.campaign
        retired = cast.character(cast.second, long_name("Brand"))
        change(retired, retired=True)
        dead = change(cast.character(cast.second, long_name("Eero")), hp=0, fate="dead")
        variants = [
            ("sheets:fallen", dead),
            *(("sheets:edit", cast.veikko, part) for part in PARTS),
            *(("sheets:add_item", cast.veikko, kind.value) for kind in Kind),
            *(("library:shelf", campaign, shelf) for shelf in SHELVES),
            ("sheets:sheet", retired),
            ("community:review", self.world.home.character),
            ("encounters:combatant", self.world.fight["Husk"]),
            ("campaigns:join", "expired"),
            ("encounters:room", "revoked"),
        ]
        return {f"{name} {args[-1]}": url(name, *args) for name, *args in variants} | {
            "amending them all": f"{self.world.url('campaigns:amend')}?part=",
            "accounts:recover with a good link": recovery.path(cast.outsider),
            "archive:search with hits": url("archive:search", campaign) + "?q=veikko",
            "world:index with a picture": Page.objects.get(title="A map").get_absolute_url(),
            "sheets:stigma when new": self.world.url("sheets:stigma") + "?new=1",
            "world:meet": reverse("world:meet", args=[campaign.pk], query={"to": "2 Drift wolf"}),
            "campaigns:nowhere": "/nowhere/",
        }

    def _lengthen_names(self):
        cast, fight, veikko = self.cast, self.world.fight, self.cast.veikko
        axe = veikko.items.get()
        things = (fight.encounter, fight["Husk"].foe, fight.creature, veikko.stigmas.get(), axe)
        for row in (cast.campaign, veikko, cast.ansa, veikko.companions.get(), *things):
            change(row, name=long_name(row.name))
        for member in (cast.gm, cast.player, cast.second):
            change(member.user, username=long_name(member.user.username))
        change(self.world.session, title=long_name("Night"))
        for model in (Clock, LootItem, Shop, Ware):
            for row in model.objects.all():
                change(row, name=long_name(row.name))
        change(Page.objects.get(title="The cellar"), title=long_name("Cellar"))
        change(self.world.journey, origin=long_name("From"), goal=long_name("To"))
        harm.add_hindrance(by(fresh(cast.gm)), veikko, Hindrance.PRONE)
        whispers.whisper(by(fresh(cast.gm)), cast.player.pk, long_name("Hush"))
        talk.tell_table(by(fresh(cast.player)), long_name("Word"))
        harm.change_hp(by(cast.gm), cast.ansa, -12)

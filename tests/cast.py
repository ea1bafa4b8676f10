"""The standing cast: a GM, a player with Veikko, a second player with Ansa, and an outsider."""

import re
import uuid

from django.apps import apps
from django.test import Client
from django.urls import reverse

from accounts.models import User
from accounts.queries import select
from campaigns.actions import campaign, membership
from campaigns.models import Campaign, Entry, Line, Tracked
from engine.log.intent import Adjustment, Intent
from engine.log.ledger import values_of
from rules.edge import Edge
from rules.rollers import GivenRoller
from sheets.actions import creation, gear
from sheets.models import Character, Item

PASSWORD = "snow on the pass"


class Cast:
    def __init__(self, suffix=""):
        self.suffix = suffix
        self.gm = campaign.found(User.objects.create_user(f"gm{suffix}", PASSWORD), "The Thaw")
        self.campaign = self.gm.campaign
        self.player = self.seat(f"player{suffix}")
        self.second = self.seat(f"second{suffix}")
        self.outsider = User.objects.create_user(f"outsider{suffix}", PASSWORD)
        self.veikko = self.character(self.player, "Veikko", strength=12)
        self.ansa = self.character(self.second, "Ansa")

    def seat(self, name):
        return membership.join(User.objects.create_user(name, PASSWORD), self.campaign)

    def character(self, member, name, *faces, stigmas=(), **values):
        """Every score is 10 and HP is 12, unless given."""
        values = {"name": name, "max_hp": 12, **values}
        creation.type_in_character(by(member, *faces), values, stigmas)
        return member.characters.get(name=name)

    def item(self, character, name, **values):
        gear.add_item(by(character.owner), character, {"name": name, **values})
        return Item.objects.get(character=character, name=name)

    def house_rules(self, **changes):
        campaign.change_house_rules(by(self.gm), changes)
        self.campaign.refresh_from_db()

    def last_entry(self):
        return Entry.objects.filter(campaign=self.campaign).latest("pk")

    def state(self):
        """Every game row of the campaign."""
        return {
            (model.__name__, row.pk): values_of(row)
            for model in apps.get_models()
            if issubclass(model, Tracked)
            for row in select(model, campaign=self.campaign.pk)
        }


def by(member, *faces, modifier=0, edge=Edge.NONE, **options):
    """An intent with scripted dice. Rolling more dice than are given fails the test."""
    return Intent(member, GivenRoller(faces), adjustment=Adjustment(modifier, edge), **options)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def change(row, **values):
    """Set a scene without an action."""
    type(row).objects.filter(pk=row.pk).update(**values)
    # Only an entry tells cached regions of a change.
    campaign_id = getattr(row, "campaign_id", row.pk)
    Campaign.objects.filter(pk=campaign_id).update(revisions={"*": uuid.uuid4().hex})
    return fresh(row)


def told(entry, viewer=None):
    """An entry's text, as a member or else a GM reads it."""
    lines = Line.objects.filter(entry=entry)
    return "\n".join(
        f"{line} {line.detail}" for line in (lines.seen_by(viewer) if viewer else lines)
    )


def corruption_of(character):
    character = Character.objects.get(pk=character.pk)
    return (
        character.temporary,
        character.permanent,
        character.stigmas.exclude(kind="tarring").count(),
    )


class Visitor(Client):
    """A signed-in browser whose requests name URLs, and come from htmx."""

    def __init__(self, who=None):
        super().__init__()
        if who:
            self.force_login(getattr(who, "user", who))

    def get(self, path, data=None, **options):
        """As a page's script does, it asks for the regions that were left for later."""
        response = super().get(path, data, **options)
        page = "" if response.streaming else response.content.decode(errors="replace")
        if later := re.findall(r'data-region="(\w+)" data-digest=""', page):
            stream = re.search('data-stream="(.*?)"', page)[1]
            asked = response.wsgi_request.GET.dict() | {"poll": "", "regions": "-".join(later)}
            sent = re.sub(r"(?m)^data: ", "", super().get(stream, asked).text)
            for start in (f'id="region-{address}"' for address in later):
                page = page.replace(element(page, start), element(sent, start))
            response.content = page
        return response

    def open(self, name, /, *args, **query):
        return self.get(url(name, *args), query)

    def text(self, name, /, *args, **query):
        response = self.open(name, *args, **query)
        assert response.status_code == 200
        return response.text

    def send(self, name, /, *args, key=None, **data):
        headers = {"HX-Request": "true", **({"Idempotency-Key": key} if key else {})}
        data = {name.replace("roll__", "roll-"): value for name, value in data.items()}
        return self.post(url(name, *args), data, headers=headers)


def element(html, start):
    """The whole div whose opening tag has `start` in it."""
    begin, depth = html.rindex("<div", 0, html.index(start) + len(start)), 0
    for tag in re.finditer(r"<div\b|</div>", html[begin:]):
        depth += -1 if tag[0] == "</div>" else 1
        if not depth:
            return html[begin : begin + tag.end()]
    raise AssertionError(f"{start} is never closed.")


def url(name, *args):
    return reverse(name, args=[getattr(a, "public_id", None) or getattr(a, "pk", a) for a in args])

"""What “Find or do anything” offers of the world."""

from collections.abc import Iterator

from django.utils.http import urlencode

from campaigns.models import Member
from campaigns.text.names import name_key
from engine.web.finder import Opens, Rank, Result, finds
from sheets.models import Character
from world.live_text.directory import Directory
from world.models import Clock
from world.models.page import MAX_TITLE


@finds
def pages(gm: Member, typed: str) -> Iterator[Result]:
    here = [gm.campaign_id]
    yield Result("New page", "plus", "world:new", here, Opens.DIALOG, keywords="write add world")
    yield Result("World", "map", "world:index", here, keywords="pages people places quests")
    if not (key := name_key(typed)):
        return
    directory = Directory(gm.campaign, gm)
    # Pages open on the GM screen, which shows them in its centre.
    screen = "encounters:screen"
    for each in directory.readable:
        if key.split()[0] in each.key:
            kind, suffix = each.kind.capitalize(), f"?page={each.pk}"
            yield Result(each.title, each.icon, screen, here, hint=kind, suffix=suffix)
    for each, alias in directory.aliases:
        if key.split()[0] in name_key(alias):
            yield Result(alias, each.icon, screen, here, hint=each.title, suffix=f"?page={each.pk}")
    if not directory.page(typed, by_player=False):
        suffix = "?" + urlencode({"title": typed[:MAX_TITLE]})
        write = ("plus", "world:new", here, Opens.DIALOG)
        yield Result(f"New page: {typed}", *write, suffix=suffix, rank=Rank.LAST)


@finds
def things(gm: Member, typed: str) -> Iterator[Result]:
    here = [gm.campaign_id]
    yield Result("Open a shop", "store", "world:shop", here, Opens.DIALOG, keywords="buy sell")
    if not typed:
        return
    for clock in Clock.objects.filter(campaign=gm.campaign).exclude(character__deleted=True):
        if not clock.is_full:
            advance = ("clock", "world:clock_on", [clock.pk], Opens.ACTION, clock.progress)
            yield Result(f"Advance: {clock}", *advance, keywords="clock tick")
    for character in Character.objects.party(gm.campaign_id) if "clo" in typed.casefold() else ():
        add = ("clock", "world:character_clock", [character.pk], Opens.DIALOG)
        yield Result(f"Add a clock: {character}", *add)

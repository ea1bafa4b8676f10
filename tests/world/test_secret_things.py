"""Two games that differ only in what their things, loot and clocks hide."""

import json
import re

from archive.search import Search
from campaigns.actions import campaign, corrections
from encounters.actions import running
from herald.actions import connect_discord
from herald.models import Outgoing
from sheets.actions import gear, stash
from sheets.models import StashedItem
from tests.archive.evenings import downloaded, end, start
from tests.cast import Cast, Visitor, by, change, fresh
from tests.encounters.fight import Fight
from tests.encounters.test_secrets import IDS_AND_TIMES
from tests.herald.stand_in import WEBHOOK
from tests.live.pages import Page
from tests.world.things import clock, hide, place, sell
from world.actions import clocks, loot, shop
from world.actions.loot import Find

SECRET = "zanzibar"
NATURE = {
    **{"name": SECRET, "notes": SECRET, "gm_note": SECRET, "kind": "weapon", "reach": "ranged"},
    **{"damage": "d12", "healing": "d4", "fires": "Arrows", "ability": "CHA", "armor": "3"},
    **{"can_parry": True, "held": True, "is_reaction": True, "uses_per_rest": 2, "usage_die": 4},
    **{"cost": "d4", "binding_cost": "1", "price": 900, "provision": "light"},
}
# These differ between any two games: times, the log's cursors, shortened ids and the CSRF token.
ACCIDENTS = re.compile(
    r"\d{4}-\d\d-\d\d[T ][\d:.+]+|\b\d?\d:\d\d\b|(?m:^id: .*)|(after|before)=[\w.-]+"
    r'|csrfmiddlewaretoken" value="\w+|\b[0-9a-f]{8}-[0-9a-f]{8}\b'
)


def rows_in_order(export):
    """A file has them in the order of their random ids."""
    rows = [row for kind in json.loads(export)["rows"].values() for row in kind.values()]
    return "\n".join(sorted(IDS_AND_TIMES.sub("", json.dumps(row)) for row in rows))


def received(cast, fight, bell):
    player = Visitor(cast.player)
    pages = [player.text(f"sheets:{n}", cast.veikko) for n in ("sheet", "print")]
    pages += [player.text("sheets:sheet", cast.ansa), player.text("campaigns:table", cast.campaign)]
    for item in cast.veikko.items.all():
        pages += [player.text(f"sheets:{n}", item) for n in ("item", "edit_item", "give", "use_on")]
    if fight.encounter.is_running:
        pages.append(player.text("encounters:attack", fight["Veikko"], str(bell.pk)))
    pages += [player.text("archive:search", cast.campaign, q=q) for q in ("a", SECRET)]
    pages.append(player.text("archive:history", cast.veikko))
    pages.append(rows_in_order(player.text("archive:export_character", cast.veikko)))
    pages += [downloaded(player, f"archive:{n}", cast.campaign) for n in ("chronicle", "log_csv")]
    link = fresh(cast.campaign).room_link
    return [*pages, Visitor().text("encounters:room", link).replace(link, "")]


def play(cast, *, secrets):
    gm, seen = cast.gm, []
    connect_discord(by(gm), {"url": WEBHOOK, "rolls": True, "moments": True, "recaps": True})
    campaign.set_room_link(by(gm), is_open=True)
    session = start(cast)
    cast.item(cast.veikko, "Arrows", usage_die=8)
    rope = cast.item(cast.veikko, "Rope", notes="Fifty feet of braided walrus hide.")
    sheet = Page(cast.player, "sheets:sheet", change(cast.veikko, coins=9))
    # A stream first repeats whatever the last two seconds held.
    sheet.listen()
    nature = NATURE if secrets else {"name": "A bell"}
    gear.add_item(by(gm), cast.veikko, nature | {"looks_like": "A black bell"})
    bell = cast.veikko.items.get(name="A black bell")
    house = place(cast, is_open=True)
    cellar = place(cast, SECRET if secrets else "A cellar")
    hoard = hide(cast, cellar, Find("Black tooth" if secrets else "Tent", None, "A pebble"))
    fight = Fight.begun(cast)
    if secrets:
        gear.edit_item(by(gm), rope, {"gm_note": SECRET})
        corrections.undo(by(gm), gear.edit_item(by(gm), bell, {"damage": "d20"}))
        loot.edit_loot_item(by(gm), hoard.things.get(), {"gm_note": SECRET, "armor": "1"})
        for where in (house, fight.encounter):
            hide(cast, where, SECRET, coins="2d6x10")
        for n, holder in enumerate((cast.veikko, cast.ansa, house)):
            clocks.tick_clock(by(gm), clock(cast, holder, f"{SECRET} {n}", is_shown=False), 4)
        clocks.tick_clock(by(gm), clock(cast, cellar, SECRET), 4)
    for n, holder in enumerate((cast.veikko, house)):
        clock(cast, holder, f"The tide {n}")
    shop.buy(by(cast.player), cast.veikko, sell(cast, Rope=3)["Rope"])
    loot.reveal_loot(by(gm), hoard)
    fight.attack("Husk", "Veikko", anyway=True)
    seen += [*received(cast, fight, bell), sheet.listen()]
    seen.append(Visitor(cast.player).text("world:index", cast.campaign, page=house.pk))
    running.end(by(gm), fight.encounter)
    loot.claim_loot(by(cast.player), cast.veikko, hoard.things.get())
    stash.put_in_stash(by(cast.player), bell)
    seen += [Visitor(cast.player).text("campaigns:table", cast.campaign), sheet.listen()]
    stash.take_from_stash(by(cast.player), cast.veikko, StashedItem.objects.get(name=bell.name))
    end(cast, session)
    seen += received(cast, fight, bell)
    seen.append(Visitor(cast.player).text("archive:past_sheet", cast.veikko, session))
    posts = Outgoing.objects.filter(webhook__campaign=cast.campaign).order_by("pk")
    seen += posts.values_list("content", flat=True)
    return [
        ACCIDENTS.sub("", IDS_AND_TIMES.sub("", page)).replace(cast.suffix, "") for page in seen
    ]


def test_what_things_loot_and_clocks_hide_changes_no_byte_for_a_player(db):
    secretive_cast = Cast("-two")
    plain, secretive = play(Cast("-one"), secrets=False), play(secretive_cast, secrets=True)
    for shown in (
        "A black bell",
        "A pebble",
        "The tide 0",
        "The tide 1",
        "2 × Rope",
        "event: regions",
    ):
        assert shown in "".join(plain)
    for expected, got in zip(plain, secretive, strict=True):
        assert got.splitlines() == expected.splitlines()
    found = Search(secretive_cast.gm, SECRET, kind="things").run().hits
    assert sorted(hit.title for hit in found) == [
        *("Loot: Ambush", "Loot: The ferry house"),
        *(SECRET, f"{SECRET} 0", f"{SECRET} 1", f"{SECRET} 2"),
    ]
    assert Search(secretive_cast.gm, SECRET, kind="characters").run().count == 1

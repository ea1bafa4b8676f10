"""Two communities that differ only in their secrets."""

import difflib
import re

import pytest

from campaigns.actions import talk
from campaigns.models import Entry, Member
from community import running
from engine.log import rendering
from notices.models import Notice
from sheets.actions import gear, harm
from tests.cast import Cast, Visitor, by, change, fresh
from tests.community.home import make_home, offer, seat_in, set_out, sign_up
from tests.encounters.test_secrets import IDS_AND_TIMES
from tests.live.pages import Page as OpenPage
from tests.polarhack_site.world import ROUTES
from tests.world.pages import shown, write, write_gm_notes

SECRET = "zanzibar"
OF_ANY_CAMPAIGN = ("campaigns:table", "world:index", "archive:index", "archive:search")
CLOCKS_AND_TOKENS = re.compile(r'\d\d:\d\d(:\d\d)?(\.\d+)?|token" value="\w+"')


def routes_of(parameter):
    return [name for name, takes in ROUTES.items() if takes == (parameter,)]


def received(home, game, member):
    """Every page of the community, the pages that gather from its logs, and both logs."""
    stops = [
        *((name, home.campaign) for name in (*routes_of("home_id"), *OF_ANY_CAMPAIGN)),
        *((name, game) for name in (*routes_of("game_id"), *OF_ANY_CAMPAIGN)),
        *((name, home.veikko) for name in ("sheets:sheet", "archive:history")),
        ("campaigns:home",),
    ]
    visitor = Visitor(member)
    replies = (visitor.open(*stop, q="a") for stop in stops)
    seen = [f"{reply.status_code} {reply.text}" for reply in replies]
    for seat in Member.objects.filter(user=member.user, active=True).order_by("campaign__name"):
        entries = Entry.objects.filter(campaign=seat.campaign_id).order_by("pk")
        seen += filter(None, (rendering.announcement(entry, seat) for entry in entries))
    seen += sorted(Notice.objects.filter(member__user=member.user).values_list("text", flat=True))
    plain = (IDS_AND_TIMES.sub("", each).replace(home.suffix, "") for each in seen)
    return [CLOCKS_AND_TOKENS.sub("", each) for each in plain]


def plot(gm, when):
    write(gm, f"A {SECRET} {when}", f"Near [[Veikko]], at {SECRET}")
    write_gm_notes(gm, f"{SECRET} {when}")
    talk.roll_dice(by(gm, 3, secret=True), f"d6 {SECRET}")


def give(gm, character, name, *, is_secretive):
    gear.add_item(by(gm), character, {"name": name})
    if is_secretive:
        gear.edit_item(by(gm), character.items.get(name=name), {"gm_note": SECRET})
    nature = {"name": SECRET if is_secretive else "Nothing much", "kind": "gear"}
    change(character.items.get(name=name), nature=nature)


def play(suffix, viewers, secrets_in=""):
    """The organiser plays in the runner's game, with the player."""
    home, seen = make_home(Cast(suffix)), []
    in_home, in_game = secrets_in == "home", secrets_in == "game"
    otso = home.character(home.gm, "Otso")
    shown(home.gm, "The harbour", "Boats.", SECRET if in_home else "")
    give(home.gm, home.veikko, "A grey stone", is_secretive=in_home)
    if in_home:
        plot(home.gm, "before")
    game = offer(home.runner)
    gm = seat_in(game, home.runner)
    sign_up(game, otso)

    def look(when):
        if secrets_in:
            plot(keeper := home.gm if in_home else gm, when)
            assert SECRET in Visitor(keeper).text("world:index", keeper.campaign_id)
        for viewer in viewers:
            seen.extend(received(home, game, getattr(home, viewer)))

    look("in prep")
    set_out(game, home.veikko)
    shown(gm, "The wreck", "Ribs.", SECRET if in_game else "")
    give(gm, fresh(home.veikko), "A black feather", is_secretive=in_game)
    harm.change_hp(by(gm), fresh(home.veikko), -3)
    look("in play")
    running.end(by(home.runner), game)
    for viewer in viewers:
        seen.extend(received(home, game, getattr(home, viewer)))
    return seen


@pytest.mark.slow
@pytest.mark.parametrize(
    ("secrets_in", "viewers"), [("game", ["gm", "player"]), ("home", ["runner"])]
)
def test_the_secrets_of_a_home_or_a_game_change_no_byte_for_anyone_else(db, secrets_in, viewers):
    plain, secretive = play("-jjj", viewers), play("-kkk", viewers, secrets_in)
    assert all(words in "".join(plain) for words in ("The wreck", "A black feather", "comes home"))
    lines = ("\n".join(each).splitlines() for each in (plain, secretive))
    assert not (found := "\n".join(difflib.unified_diff(*lines, n=1))), found[:3000]


def test_prep_sends_nothing_to_the_homes_open_pages(cast):
    home = make_home(cast)
    game = offer(home.runner)
    pages = [
        OpenPage(home.gm, "community:game", game),
        OpenPage(home.player, "campaigns:table", home.campaign),
    ]
    for page in pages:
        page.listen()
    plot(seat_in(game, home.runner), "in prep")
    assert [page.listen() for page in pages] == ["", ""]

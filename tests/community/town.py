"""A home for the town's tests: the cast's campaign, whose second player also runs games."""

from django.utils import timezone

from campaigns.actions import campaign
from campaigns.models import Campaign, Member
from community import evidence, running
from community.actions import downtime, reviews, sign_ups
from community.models import Game, OfferedPage, Recap
from sheets.models import Character
from tests.cast import by, change, fresh
from world.actions import pages
from world.models import Page


def make_home(cast, **rules):
    Campaign.objects.filter(pk=cast.campaign.pk).update(is_home=True, anyone_runs_games=True)
    if rules:
        cast.house_rules(**rules)
    for row in (cast.campaign, *(seat.campaign for seat in (cast.gm, cast.player, cast.second))):
        row.refresh_from_db()
    return cast


class Outing:
    """A game that `second` runs, and that Veikko has set out for."""

    def __init__(self, cast, name="The Drowned Bell"):
        self.cast = cast
        self.gm = running.post(by(cast.second), {"name": name})
        self.game = Game.objects.get(pk=self.gm.campaign_id)
        sign_ups.sign_up(by(cast.player), self.game, cast.veikko.pk)
        running.set_out(by(cast.second), self.game)
        self.player = Member.objects.get(campaign=self.gm.campaign, user=cast.player.user)
        self.veikko = fresh(cast.veikko)

    def end(self):
        running.end(by(self.cast.second), self.game)


def one_of_each(cast, home):
    """For the tests that try every URL. `home` is their `Home`."""
    change(home.character, coins=9)
    cast.character(home.player, "Otava")
    campaign.change_house_rules(by(home.gm), {"needs_approval": True})
    waiting = cast.character(home.player, "Kaisa")
    reviews.send_character_back(by(home.gm), waiting.review, "Fewer coins.")
    campaign.change_house_rules(by(home.gm), {"needs_approval": False})
    downtime.grant_downtime(by(home.gm), 3)
    pages.write_page(by(home.player), "The bell")
    bell, here = Page.objects.get(title="The bell"), {"campaign": home.campaign}
    beats = [{"tag": "death", "text": "Eero dies", "detail": ""}]
    told = {"title": "Out", "at": timezone.now(), "beats": beats, "highlights": beats}
    things = {
        "community:offer_page page_id": Page.objects.create(campaign_id=home.game.pk, title="Ice"),
        "offer_id": OfferedPage.objects.create(page=bell, game_name="Out", **here),
        "recap_id": Recap.objects.create(game=home.game.pk, **told, **here),
    }
    for names, character in (
        ("review accept send_back ask_again", waiting),
        ("grant_one spend pay rest", home.character),
    ):
        things |= {f"community:{name} character_id": character for name in names.split()}
    return things


SCENES = {
    "community:accept": lambda world: {
        "as_seen": evidence.latest_edit(Character.objects.get(name="Kaisa"))
    },
    "community:send_back": lambda world: {"note": "Fewer still."},
    "community:grant": lambda world: {"days": 1},
    "community:grant_one": lambda world: {"days": 1},
    "community:spend": lambda world: {"days": 1, "words": "Sleeps"},
    "community:pay": lambda world: {"coins": 1, "to": Character.objects.get(name="Otava").pk},
}

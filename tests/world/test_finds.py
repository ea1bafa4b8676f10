"""A find in live text is one tap from the party's hands."""

import pytest

from campaigns.actions import corrections
from tests.cast import Visitor, by, fresh, told
from world.actions import loot
from world.models import Loot, LootItem


def find(member, what):
    return Visitor(member).send("world:follow", member.campaign, to=f"find: {what}")


def test_a_thing_waits_to_be_claimed_and_reads_well_in_a_sentence(cast):
    find(cast.gm, "A dark flask Ud4")
    assert told(cast.last_entry(), cast.player) == "The party finds a dark flask Ud4 "
    taken = loot.claim_loot(by(cast.player), cast.veikko, LootItem.objects.get())
    assert told(taken) == "Veikko takes a dark flask Ud4 "
    assert cast.veikko.items.get(name="A dark flask").usage_die == 4


def test_coins_are_shared_out_and_undone(cast):
    before = cast.state()
    find(cast.gm, "10 coins")
    assert (fresh(cast.veikko).coins, fresh(cast.ansa).coins) == (5, 5)
    corrections.undo(by(cast.gm), cast.last_entry())
    assert cast.state() == before


@pytest.mark.parametrize("what", ["", "99999999999 coins", "d7x coins 1 coins", "x" * 300])
def test_what_cannot_be_found_makes_no_loot(cast, what):
    assert find(cast.gm, what).status_code == 302
    assert not Loot.objects.exists()


def test_a_player_finds_nothing_by_asking(cast):
    assert find(cast.player, "10 coins").status_code >= 400
    assert not Loot.objects.exists()

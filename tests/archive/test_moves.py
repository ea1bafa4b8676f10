"""A character's move between two campaigns."""

import io

import pytest
from django.apps import apps

from archive import moves
from archive.moves import move
from archive.transfer import campaign as campaign_file
from campaigns.actions import campaign, corrections, membership
from campaigns.models import Change, Tracked
from campaigns.refusals import Refused
from encounters.models import Combatant, Defence
from engine.log.ledger import links_of, values_of
from sheets.actions import characters, companions, corruption, gear, harm, stash, using
from sheets.models import Call, Character, Item, StashedItem
from tests.archive.test_transfer import exported, unzipped
from tests.cast import by, fresh, told
from world.models import Clock, Offer

POTION = {
    "looks_like": "Cloudy flask",
    "healing": "3",
    "usage_die": 6,
    "gm_note": "Brewed by Louhi",
}


@pytest.fixture
def there(cast):
    """Another campaign, whose GM is a mere player here, and the other way round."""
    gm = campaign.found(cast.second.user, "The Long Night")
    for seat in (cast.gm, cast.player):
        membership.join(seat.user, gm.campaign)
    return gm


def seat(member, other):
    return other.campaign.members.get(user=member.user)


def send(character, to):
    source = fresh(character).campaign
    return move(by(source.members.filter(is_gm=True)[0]), [character.pk], source, to.campaign)


def potion(cast):
    gear.add_item(by(cast.gm), cast.veikko, {"name": "Troll tears", **POTION})
    return cast.veikko.items.get(name="Cloudy flask")


def everything_in(campaign):
    return repr(unzipped(exported(campaign)))


def owned(character):
    rows = [row for m in moves.carried_models() for row in m.objects.filter(character=character)]
    return {row.pk: values_of(row) for row in [fresh(character), *rows]}


def test_a_character_goes_with_all_they_own_and_comes_back_the_same(cast, there):
    for name in ("Sling", "Stones", "Bone lamellar"):
        gear.add_by_name(by(cast.player), cast.veikko, name, None)
    companions.add_companion(by(cast.player), cast.veikko, {"name": "Sisu", "max_hp": 6})
    corruption.write_stigma(by(cast.player), cast.veikko, {"name": "Slow Heart", "effect": "Cold."})
    characters.change_coins(by(cast.player), cast.veikko, 40)
    before = owned(cast.veikko)

    left, arrived = send(cast.veikko, there)

    assert told(left) == "Veikko moves to The Long Night "
    assert told(arrived) == "Veikko arrives from The Thaw "
    assert not before.keys() & {pk for _, pk in cast.state()}
    assert fresh(cast.veikko).owner == seat(cast.player, there)
    assert Item.objects.filter(campaign=there.campaign).count() == 3
    send(cast.veikko, cast.gm)
    assert owned(cast.veikko) == before
    for each in (cast.campaign, there.campaign):
        first = exported(each)
        again = exported(campaign_file.read(io.BytesIO(first), cast.outsider))
        assert unzipped(again) == unzipped(first)


def test_every_row_that_links_to_a_sheet_either_goes_along_or_is_let_go():
    going = {Character, *moves.carried_models()}
    tracked = (model for model in apps.get_models() if issubclass(model, Tracked))
    linking = {m for m in tracked if any(link.to in {*going, Call} for link in links_of(m))}
    assert linking - going == {Call, Combatant, Defence, Offer}


def test_nobody_moves_if_one_of_them_has_already_gone(cast, there):
    send(cast.veikko, there)
    with pytest.raises(Refused, match="Veikko is no longer in The Thaw"):
        move(by(cast.gm), [cast.ansa.pk, cast.veikko.pk], cast.campaign, there.campaign)
    assert fresh(cast.ansa).campaign == cast.campaign


def test_a_move_that_fails_half_way_leaves_no_trace(cast, there, monkeypatch):
    potion(cast)
    before, changes = cast.state(), Change.objects.count()
    monkeypatch.setattr(moves.left_secrets, "exchange", lambda *given: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        send(cast.veikko, there)
    assert (cast.state(), Change.objects.count()) == (before, changes)


def test_undo_and_amend_stop_at_the_move_but_only_for_whoever_moved(cast, there):
    sword = cast.item(cast.ansa, "Sword")
    made = cast.last_entry()
    gift = gear.give_item(by(cast.second), sword, cast.veikko)
    hit, other_hit = (harm.deal_damage(by(cast.gm), [c], "3") for c in (cast.veikko, cast.ansa))
    left, _ = send(cast.veikko, there)
    gear.edit_item(by(there), fresh(sword), {"name": "Sabre"})
    corrections.amend(by(cast.gm), other_hit, {"amount": 1})
    assert fresh(cast.ansa).hp == 11
    for _ in ("away", "back"):
        for entry in (made, gift, hit, left):
            with pytest.raises(Refused, match=r"by hand|cannot undo"):
                corrections.undo(by(cast.gm), entry)
        with pytest.raises(Refused, match="Veikko has moved"):
            corrections.amend(by(cast.gm), hit, {"amount": 1})
        assert (fresh(cast.veikko).hp, fresh(sword).name) == (9, "Sabre")
        if fresh(cast.veikko).campaign != cast.campaign:
            send(cast.veikko, cast.gm)
    corrections.undo(by(cast.gm), harm.deal_damage(by(cast.gm), [cast.veikko], "2"))
    assert fresh(cast.veikko).hp == 9


def test_secrets_stay_with_their_gms_and_are_there_again_on_return(cast, there):
    flask = potion(cast)
    Clock.objects.create(campaign=cast.campaign, character=cast.veikko, name="The hunt closes")
    before = owned(cast.veikko)
    send(cast.veikko, there)
    gear.edit_item(by(there), fresh(flask), {"gm_note": "Coveted by the miller"})
    for secret in ("Troll tears", "Louhi", "The hunt"):
        assert secret not in everything_in(there.campaign)

    send(cast.veikko, cast.gm)

    assert "miller" not in everything_in(cast.campaign)
    assert (fresh(flask).nature, fresh(flask).gm_note) == (flask.nature, flask.gm_note)
    assert owned(cast.veikko).keys() == before.keys()
    send(cast.veikko, there)
    assert fresh(flask).gm_note == "Coveted by the miller"


def test_a_sealed_thing_works_and_can_be_identified_wherever_it_gets_to(cast, there):
    flask = potion(cast)
    harm.deal_damage(by(cast.gm), [cast.veikko], "5")
    send(cast.veikko, there)
    player = seat(cast.player, there)
    using.use_item(by(player, 1), fresh(flask))
    assert fresh(cast.veikko).hp == 10
    stash.put_in_stash(by(player), fresh(flask))
    stash.take_from_stash(by(player), fresh(cast.veikko), StashedItem.objects.get())
    assert "Troll tears" not in everything_in(there.campaign)

    gear.identify(by(there), cast.veikko.items.get())

    assert cast.veikko.items.get().full_name == "Troll tears Ud4"
    assert "Louhi" not in everything_in(there.campaign)


def test_secrets_go_along_between_campaigns_of_the_same_gm(cast):
    flask, own = potion(cast), campaign.found(cast.gm.user, "The Sequel")
    clock = Clock.objects.create(campaign=cast.campaign, character=cast.veikko, name="The hunt")
    send(cast.veikko, own)
    assert (fresh(flask).nature, fresh(flask).gm_note) == (flask.nature, flask.gm_note)
    assert fresh(clock).campaign == own.campaign
    gear.edit_item(by(own), fresh(flask), {"gm_note": "Brewed by Ukko"})
    send(cast.veikko, cast.gm)
    assert fresh(flask).gm_note == "Brewed by Ukko"

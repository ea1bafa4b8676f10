import pytest

from campaigns.actions import corrections
from campaigns.refusals import AgainstTheRules, NotAllowed
from sheets.actions import gear, stash, using
from sheets.models import StashedItem
from tests.cast import Visitor, by, change, corruption_of, fresh, told
from tests.encounters.fight import Fight
from tests.forms import field_names, submitted
from tests.world.things import bell


def test_using_it_does_what_it_really_does_under_the_name_that_it_has(cast):
    item = bell(cast, cost="d4", usage_die=6, gm_note="It calls the drowned.")
    before = cast.state()
    entry = using.use_item(by(cast.player, 1, 3), item)
    assert corruption_of(cast.veikko) == (3, 0, 0)
    assert (fresh(item).usage_die, fresh(item).cost, fresh(item).truth.usage_die) == (None, "", 4)
    assert not any(word in told(entry, cast.player) for word in ("Mourning", "Cursed", "drowned"))
    assert "is really Mourning bell Cursed. · It calls the drowned." in told(entry)
    corrections.undo(by(cast.gm), entry)
    assert cast.state() == before


def test_in_a_fight_it_is_tried_on_a_target_and_can_be_amended(cast):
    fight = Fight.begun(cast)
    item = bell(cast, kind="weapon", reach="melee", damage="d10")
    miss = fight.attack("Veikko", "Husk", 13, using=item)
    corrections.amend(by(cast.gm, 7), miss, {"modifier": 1})
    assert (fight.hp("Husk"), fresh(item).is_unidentified, fresh(item).damage) == (13, True, "")


def test_identifying_tells_the_table_and_arms_the_holder(cast):
    item = bell(cast, armor="2", gm_note="Osk wants it back.")
    assert str(fresh(cast.veikko).worn_armor) == "0"
    card = Visitor(cast.gm).text("sheets:item", item)
    assert all(each in card for each in ("Mourning bell", "rmor 2", "Osk wants", "Identify"))
    entry = gear.identify(by(cast.gm), item)
    assert told(entry, cast.player) == "A black bell turns out to be Mourning bell Cursed."
    assert fresh(cast.veikko).worn_armor.maximum == 2
    assert "Osk" not in Visitor(cast.player).text("sheets:item", item)


def test_its_holder_may_rename_it_and_nothing_more(cast):
    item, player = bell(cast, cost="d4"), Visitor(cast.player)
    form = player.text("sheets:edit_item", item)
    assert {"cost", "gm_note"}.isdisjoint(field_names(form))
    player.send("sheets:edit_item", item, **submitted(form, looks_like="That bell", cost=""))
    assert (fresh(item).name, fresh(item).truth.cost) == ("That bell", "d4")
    for changes in ({"cost": ""}, {"looks_like": ""}, {"gm_note": "Mine"}):
        with pytest.raises(NotAllowed):
            gear.edit_item(by(cast.player), item, changes)


def test_the_gms_form_hides_edits_and_identifies(cast):
    rope, gm = cast.item(cast.veikko, "Rope"), Visitor(cast.gm)

    def save(**typed):
        gm.send("sheets:edit_item", rope, **submitted(gm.text("sheets:edit_item", rope), **typed))
        return told(cast.last_entry(), cast.player)

    assert save(gm_note="It is alive.") == ""
    assert save(name="Noose", looks_like="A cord") == "Rope is now known only as a cord "
    assert save(cost="1", usage_die="8") == ""
    assert "turns out to be Noose" in save(looks_like="")
    rope = fresh(rope)
    assert (rope.cost, rope.usage_die, rope.full_usage_die, rope.nature) == ("1", 8, 8, {})
    assert rope.gm_note == "It is alive."


def test_its_secrets_go_with_it_from_hand_to_hand(cast):
    stash.put_in_stash(by(cast.player), bell(cast, cost="d4", gm_note="Osk’s"))
    stash.take_from_stash(by(cast.second), cast.ansa, StashedItem.objects.get())
    item = cast.ansa.items.get()
    assert (item.name, item.truth.cost, item.gm_note) == ("A black bell", "d4", "Osk’s")


@pytest.mark.parametrize(
    ("nature", "why"),
    [
        ({"kind": "weapon", "damage": "d6", "fires": "Bolts"}, "has no Bolts left"),
        ({"usage_die": 0, "full_usage_die": 6, "cost": "1"}, "has used up"),
        ({"uses_per_rest": 1, "uses_spent": 1}, "has no uses"),
    ],
)
def test_one_that_cannot_work_is_tried_in_vain_and_only_the_gms_learn_why(cast, nature, why):
    item = bell(cast, **nature)
    outside = using.use_item(by(cast.player), item)
    fight = Fight.begun(cast)
    for entry in (outside, fight.attack("Veikko", "Husk", using=item)):
        assert told(entry, cast.player) == "Veikko tries a black bell, and nothing happens "
        assert why in told(entry)
    assert (fight["Veikko"].actions, fight.hp("Husk")) == (1, 20)


@pytest.mark.parametrize("reach", [{"reach": "melee"}, {"reach": "ranged", "furthest": "Nearby"}])
def test_its_reach_is_found_out_only_by_trying(cast, reach):
    fight, item = Fight.begun(cast), bell(cast, kind="weapon", damage="d6", **reach)
    change(fight["Husk"], lane=fight["Veikko"].lane + 2)
    entry = fight.attack("Veikko", "Husk", using=item)
    assert told(entry, cast.player) == "Veikko tries a black bell, and nothing happens "
    assert "is Faraway from Husk" in told(entry)


@pytest.mark.parametrize(
    "nature", [{}, {"is_reaction": True, "takes_several": True, "damage": "1"}]
)
def test_it_is_refused_for_how_it_looks_alone(cast, nature):
    fight, item = Fight.begun(cast), bell(cast, **nature)
    with pytest.raises(AgainstTheRules, match="takes one target"):
        fight.attack("Veikko", "Husk, Ansa", using=item)
    fight.attack("Veikko", "Husk", 20)
    with pytest.raises(AgainstTheRules, match="already"):
        fight.attack("Veikko", "Husk", using=item)
    change(cast.veikko, hp=0)
    with pytest.raises(AgainstTheRules, match="Out of Action"):
        using.use_item(by(cast.player), item)


def test_nobody_is_asked_for_its_dice_which_would_name_them_for_free(cast):
    item = bell(cast, healing="d12", cost="1")
    reply = Visitor(cast.player).send("sheets:use", item, roll__own_dice="on")
    assert (reply.status_code, fresh(cast.veikko).temporary) == (200, 1)
    assert not cast.last_entry().own_dice

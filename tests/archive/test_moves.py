"""A character's move between two campaigns."""

import io
import re

import pytest
from django.apps import apps

from archive import actions as sessions
from archive import history, moves
from archive.lives import Life
from archive.models import GameSession
from archive.moves import move
from archive.transfer import campaign as campaign_file
from campaigns.actions import campaign, corrections, membership
from campaigns.models import Change, Tracked
from campaigns.refusals import Refused
from encounters.actions import marshalling, running
from encounters.models import Combatant, Defence
from engine import access
from engine.live import reader
from engine.log.intent import Intent
from engine.log.ledger import links_of, values_of
from rules.abilities import Ability
from rules.rollers import RandomRoller
from sheets.actions import (
    ability_tests,
    characters,
    companions,
    corruption,
    gear,
    harm,
    stash,
    using,
)
from sheets.models import Call, Character, Item, Portrait, StashedItem
from tests.archive.evenings import end, recap_of, start
from tests.archive.test_transfer import exported, unzipped
from tests.cast import Visitor, by, change, fresh, told, url
from tests.encounters.fight import Fight, attacked
from tests.journeys.trip import Trip, leg, no_tables, stock_up
from tests.live.pages import Page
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


def hp_over_time(character, reader):
    return [point.hp for point in history.course(Life(fresh(character), reader))]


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
        offered = [access.controls(cast.gm, fresh(each)) for each in (gift, hit)]
        assert offered == [{"star"}, {"star"}]
        with pytest.raises(Refused, match="cannot amend"):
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


@pytest.mark.both_databases
@pytest.mark.parametrize("way", ["whole", "split", "joined", "given", "left in the stash"])
def test_a_gms_note_finds_its_thing_again_after_it_has_changed_rows(cast, there, way):
    for name, note in (("Rope", "Frayed"), ("Chalk", "Bone")):
        gear.add_item(by(cast.gm), cast.veikko, {"name": name, "quantity": 3, "gm_note": note})
    move(by(cast.gm), [cast.veikko.pk, cast.ansa.pk], cast.campaign, there.campaign)
    rope, ansa = cast.veikko.items.get(name="Rope"), fresh(cast.ansa)
    if way in ("joined", "given"):
        gear.add_item(by(there), ansa, {"name": "Rope"})
    if way == "given":
        gear.give_item(by(there), rope, ansa)
    else:
        stash.put_in_stash(by(there), rope, 1 if way == "split" else None)
    if way in ("whole", "split", "joined"):
        stash.take_from_stash(by(there), ansa, StashedItem.objects.get())
    assert "Frayed" not in everything_in(there.campaign)

    move(by(there), [cast.veikko.pk, ansa.pk], there.campaign, cast.campaign, with_stash=True)

    things = [*Item.objects.all(), *StashedItem.objects.all()]
    assert {(each.name, each.gm_note) for each in things} == {("Rope", "Frayed"), ("Chalk", "Bone")}
    if rope := ansa.items.first():
        gear.edit_item(by(cast.gm), rope, {"gm_note": "Mended"})
        send(cast.veikko, there)
        send(ansa, there)
        send(ansa, cast.gm)
        assert fresh(rope).gm_note == "Mended"


def test_secrets_go_along_between_campaigns_of_the_same_gm(cast):
    flask, own = potion(cast), campaign.found(cast.gm.user, "The Sequel")
    clock = Clock.objects.create(campaign=cast.campaign, character=cast.veikko, name="The hunt")
    send(cast.veikko, own)
    assert (fresh(flask).nature, fresh(flask).gm_note) == (flask.nature, flask.gm_note)
    assert fresh(clock).campaign == own.campaign
    gear.edit_item(by(own), fresh(flask), {"gm_note": "Brewed by Ukko"})
    send(cast.veikko, cast.gm)
    assert fresh(flask).gm_note == "Brewed by Ukko"


def test_leaving_a_paused_fight_a_call_and_a_journey_leaves_them_playable(cast, there):
    no_tables(cast)
    stock_up(cast, cast.ansa, cast.veikko)
    trip = Trip(cast, leg("gloam", 3), party=[cast.veikko, cast.ansa])
    trip.go(intent=Intent(cast.gm, RandomRoller(1)))
    fight = attacked(cast)
    ability_tests.call_test(by(cast.gm), [cast.veikko, cast.ansa], Ability.STR, is_group=True)
    ability_tests.answer_tests(by(cast.second, 2), [cast.ansa.calls.get(kind="test")])
    with pytest.raises(Refused, match="Veikko is in a fight"):
        send(cast.veikko, there)
    running.pause(by(cast.gm), fight.encounter)

    left, _ = send(cast.veikko, there)

    assert "The group passes STR" in told(left)
    assert trip.journey.travellers == [str(cast.ansa.pk)]
    assert (fight.waiting(), cast.veikko.calls.count()) == ([], 0)
    running.resume(by(cast.gm), fight.encounter)
    assert [str(each) for each in fight.encounter.present()] == ["Ansa", "Husk"]
    assert "Husk" in Visitor(cast.gm).text("encounters:screen", cast.campaign)
    campaign_file.read(io.BytesIO(exported(cast.campaign)), cast.outsider)


def test_a_portrait_goes_along_and_stays_for_the_past(cast, there):
    characters.set_portrait(by(cast.player), cast.veikko, b"a face")
    first = fresh(cast.veikko).portrait
    send(cast.veikko, there)
    now = Portrait.objects.get(pk=fresh(cast.veikko).portrait)
    assert (now.campaign, bytes(now.image)) == (there.campaign, b"a face")
    assert Visitor(cast.gm).open("sheets:portrait", first).content == b"a face"


def test_one_history_shows_each_reader_the_campaigns_that_they_sit_in(cast, there):
    stay_at_home = cast.seat("third")
    first = start(cast)
    harm.change_hp(by(cast.player), cast.veikko, -2)
    send(cast.veikko, there)
    end(cast, first)
    missed = end(cast, start(cast, "Without Veikko"))
    sessions.start_session(by(there), "Abroad", [])
    abroad = GameSession.objects.get(title="Abroad")
    for delta in (-7, 3):
        harm.change_hp(by(there), cast.veikko, delta)
    corruption.write_stigma(by(there), cast.veikko, {"name": "Slow Heart"})
    characters.edit_character(by(there), cast.veikko, {"name": "Veikko the Grey"})
    sessions.end_session(by(there), abroad, {})

    assert Visitor(stay_at_home).open("sheets:sheet", cast.veikko).url.endswith("/history/")
    assert Visitor(cast.outsider).open("sheets:sheet", cast.veikko).status_code == 404
    for name, thing in (("history", cast.veikko), ("session", first), ("index", cast.campaign)):
        assert not re.search("Grey|Slow", Visitor(stay_at_home).text(f"archive:{name}", thing))
    send(cast.veikko, cast.gm)

    def course(reader):
        return hp_over_time(cast.veikko, reader.user)

    assert (course(cast.player), course(stay_at_home)) == ([12, 10, 3, 6], [12, 10, 6])
    whole, part = (Visitor(each) for each in (cast.player, stay_at_home))
    page = whole.text("archive:history", cast.veikko)
    assert re.findall(r"<td>(\d+) of 12</td>", page) == ["10", "6", "6"]
    assert "arrives bearing" not in page
    assert "arrives bearing Slow Heart" in part.text("archive:history", cast.veikko)
    past = [whole.open("archive:past_sheet", cast.veikko, each) for each in (first, abroad)]
    assert [each.context["then"].character.hp for each in past] == [10, 6]
    assert whole.open("archive:past_sheet", cast.veikko, missed).status_code == 404
    assert part.open("archive:past_sheet", cast.veikko, abroad).status_code == 404
    assert [arc.summary for arc in recap_of(cast.gm, first).arcs] == [
        "HP 12/12 → 10/12 · Corruption 0"
    ]


def test_moving_from_the_sheet_reloads_open_tabs_and_refuses_their_late_taps(cast, there):
    tab = Page(cast.player, "sheets:sheet", cast.veikko)
    assert "Move to another campaign" in tab.html
    player, stream = Visitor(cast.player), url("campaigns:stream", cast.campaign)
    tap = {"sign": 1, "amount": 5, "sent-from": stream}
    assert player.send("sheets:coins", cast.veikko, key="landed", **tap).status_code == 200

    player.send("archive:move", cast.veikko, destination=there.campaign.pk)

    assert tab.listen().endswith(reader.RELOAD)
    assert (stream in tab.html, str(there.campaign.pk) in tab.html) == (False, True)
    late = player.send("sheets:coins", cast.veikko, key="late", **tap)
    assert (late.status_code, "has moved" in late.text) == (409, True)
    roster = tap | {"sent-from": url("community:roster", cast.campaign)}
    assert player.send("sheets:coins", cast.veikko, **roster).status_code == 409
    assert player.send("sheets:coins", cast.veikko, key="landed", **tap).status_code == 200
    assert fresh(cast.veikko).coins == 5


def test_a_character_moves_on_from_a_campaign_that_finished_in_the_middle_of_a_fight(cast, there):
    fight = attacked(cast)
    change(fight.encounter, advances_itself=True)
    campaign.set_finished(by(cast.gm), finished=True)
    moves.move_to_another(by(cast.player), cast.veikko, there.campaign)
    assert (fresh(cast.veikko).campaign, fresh(cast.veikko).fighting_in) == (there.campaign, None)
    assert (fight.encounter.state, fresh(cast.ansa).fighting_in) == ("paused", None)
    found = Visitor(cast.gm).text("archive:search", cast.campaign, character=cast.veikko.pk)
    assert "moves to The Long Night" in found


def test_an_entry_of_those_who_stay_is_still_amended_after_one_has_left_their_fight(cast, there):
    fight = Fight.begun(cast)
    blow = harm.deal_damage(by(cast.gm), [cast.ansa], "5")
    marshalling.remove_combatant(by(cast.gm), fight["Veikko"])
    send(cast.veikko, there)
    before = owned(cast.veikko)
    corrections.amend(by(cast.gm), blow, {"amount": 2})
    assert (fresh(cast.ansa).hp, owned(cast.veikko)) == (10, before)
    assert not Combatant.objects.filter(character=cast.veikko).exists()


def test_only_a_keeper_with_a_seat_in_both_moves_a_character(cast, there):
    strangers = campaign.found(cast.outsider, "Elsewhere").campaign
    # Playing for someone who is absent is not keeping their character.
    change(cast.second, plays_for=[str(cast.player.pk)])
    for who, to in ((cast.second, there.campaign), (cast.player, strangers)):
        with pytest.raises(Refused, match=r"Only its player|no longer there"):
            moves.move_to_another(by(who), cast.veikko, to)
    with pytest.raises(Refused, match="In a community"):
        moves.move_to_another(by(cast.player), cast.veikko, change(there.campaign, is_home=True))

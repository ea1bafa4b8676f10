from playwright.sync_api import expect

from accounts.models import User
from campaigns.models import Member
from encounters.actions import marshalling, running
from encounters.models import Encounter
from engine.log.intent import Intent
from polarhack_site import demo
from rules.hindrances import Hindrance
from sheets.actions import harm
from tests.cast import by
from tests.encounters.fight import Fight


def test_six_characters_and_eight_foes_fit_on_a_laptop(visit, cast):
    fight = Fight.begun(cast)
    fight.add("Drift wolf", 7)
    others = [cast.character(cast.player, name) for name in ("Ilse", "Oru", "Maren", "Tove")]
    marshalling.join_fight(by(cast.gm), fight.encounter, others)
    running.roll_initiative(by(cast.gm, 1, 1, 20, 20), fight.encounter.present())
    for character in (cast.veikko, cast.ansa, *others):
        harm.add_hindrance(by(cast.gm), character, Hindrance.PRONE)
        cast.item(character, "Torches", usage_die=4, full_usage_die=6)
    gm = visit(cast.gm, "encounters:screen", cast.campaign)
    for selector, count in ((".card", 6), (".foe", 8), (".lane .token", 14)):
        boxes = [each.bounding_box() for each in gm.locator(selector).all()]
        assert len(boxes) == count
        assert max(box["y"] + box["height"] for box in boxes) <= 900
    assert gm.evaluate("document.documentElement.scrollHeight") <= 900


def test_the_demos_six_cards_fit_with_their_names_whole(visit, cast):
    User.objects.filter(username="gm").update(username="host", folded_name="host")
    demo.play()
    member = Member.objects.get(user__username="gm")
    gm = visit(member, "encounters:screen", member.campaign)
    cut_short = "names => names.filter(name => name.scrollWidth > name.clientWidth).length"
    for _ in ("in the fight", "after it"):
        expect(gm.locator(".card").nth(5)).to_be_in_viewport(ratio=1)
        assert gm.locator(".card .name").evaluate_all(cut_short) == 0
        if encounter := Encounter.objects.filter(state="running").first():
            running.end(Intent(member), encounter)
            gm.reload()

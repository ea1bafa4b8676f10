"""Every class from Level 1 to 7, and the screens of effects, creation and death."""

import re

import pytest
from playwright.sync_api import expect

from encounters.actions import running
from engine.log.intent import Intent
from rules.attacks import Whom
from rules.stand_ins.classes import CLASSES
from rules.turns import Phase
from sheets.actions import effects, harm, out_of_action
from sheets.models.character import SCORE_FIELDS
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.hands import button, dialog, from_the_menu, newest, press, tap
from tests.browser.seats import Seat
from tests.cast import by, change, fresh, told
from tests.encounters.fight import Fight

# Nobody reaches the threshold, and a test fails only on a 20.
GIFTED = dict.fromkeys(SCORE_FIELDS.values(), 30)


def picture(page, step):
    Seat(str(page.viewport_size["width"]), page, {}).picture(step)


def level_up(page, level, brings):
    from_the_menu(page, "Level up")
    expect(dialog(page)).to_contain_text(re.compile(f"Level {level}.*{brings}", re.S))
    press(dialog(page), "Level up")
    expect(page.locator("#dialog[open] .moment")).to_contain_text(
        re.compile(f"Level {level}.*{brings}", re.S)
    )


def wait_for_turn(fight, hero):
    while True:
        now = fight.encounter
        running.next_phase(Intent(fight.gm, anyway=True), now, now.round, Phase(now.phase))
        if fight[hero.name].turn.is_now:
            return


def use(page, fight, hero, feature):
    wait_for_turn(fight, hero)
    expect(page.locator("#own-fight")).to_contain_text(f"Round {fight.encounter.round} ")
    press(page.locator("#section-feature"), f"Use {feature}")
    if feature.attack.takes_target:
        press(dialog(page), hero.name if feature.attack.helps else "Husk")
    expect(newest(page)).to_contain_text(feature.name)
    said = told(fight.cast.campaign.entries.filter(actor=hero.owner).latest("pk"))
    assert "anyway" not in said
    assert fresh(feature).uses_spent == bool(feature.uses_per_rest)
    assert ("corruption" in said) == bool(feature.cost)
    if "critical failure" not in said:
        assert ("Husk is hit for" in said) == bool(feature.damage), said
        for whom in Whom:
            bearer = fight["Husk"].body if whom == Whom.ENEMY else fresh(hero)
            if feature.attack.effect_on(whom):
                assert feature.name in [each.name for each in bearer.borne]


@pytest.mark.deep
@pytest.mark.slow
def test_each_class_rises_to_level_7_and_uses_its_features_in_a_fight(visit, cast):
    page = visit(cast.player, "sheets:sheet", cast.veikko, moments=True)
    for calling in CLASSES:
        hero = cast.character(cast.player, f"A {calling.name}", class_name=calling.name, **GIFTED)
        page.goto(hero.get_absolute_url())
        expect(page.locator("#growth")).to_contain_text(f"Level 3 brings {calling.features[2]}")
        for level in range(2, 8):
            level_up(page, level, calling.features[level // 2 + 1] if level % 2 else "")
            button(dialog(page), "Walk on").dispatch_event("click")
        features = list(hero.items.filter(kind="feature"))
        assert [each.name for each in features] == list(calling.features)

        fight = Fight(cast, calling.name)
        fight.add("Husk", hp="500")
        running.start(by(cast.gm), change(fight.encounter, uses_distance=False), [fresh(hero)])
        running.roll_initiative(Intent(cast.gm), [fight[hero.name]])
        for feature in features:
            if feature.is_in_effect:
                assert feature.name in [each.name for each in fresh(hero).borne]
            else:
                use(page, fight, hero, feature)
        # A dialog that is asking for news as its fight ends would get a 404.
        page.goto("/")
        running.end(Intent(cast.gm, anyway=True), fight.encounter)


@pytest.mark.deep
def test_effects_a_level_and_a_death_on_a_phone_with_a_laptop_that_was_away(visit, cast):
    hero = cast.character(cast.player, "Runa", class_name="Warrior", level=2)
    effects.add_effect(by(cast.gm), hero, "Frost-Taken", "a scar, -1 to DEX tests", "Two fingers.")
    laptop, phone = (
        visit(cast.player, "sheets:sheet", hero, device=each, moments=True)
        for each in (LAPTOP, PHONE)
    )
    for page, name in ((laptop, "Blizzard"), (phone, "Numb")):
        from_the_menu(page, "Hindrances and effects")
        expect(button(dialog(page), "Chilled")).to_be_visible()
        picture(page, "hindrances and effects")
        press(dialog(page), "Another effect")
        dialog(page).get_by_label("Name").fill(name)
        dialog(page).get_by_label("What it does").fill("-2 to DEX until rest")
        expect(dialog(page).get_by_label("Bears on")).to_have_value("DEX")
        picture(page, "another effect")
        press(dialog(page), "Put it on")
        chance = button(page.locator("#bearing"), "DEX")
        expect(chance).to_have_attribute("aria-description", re.compile(f"{name} −2"))
        assert chance.bounding_box()["height"] >= 44
        tap(page.locator("#growth summary"))
        tap(chance)
        picture(page, "sheet")

    laptop.goto("/")
    level_up(phone, 3, "Wide swing")
    picture(phone, "level 3")
    with phone.expect_response(lambda answer: answer.request.method == "POST"):
        press(dialog(phone), "Walk on")
    with laptop.expect_response(re.compile("risen")) as asked:
        laptop.goto(hero.get_absolute_url())
    assert asked.value.status == 204

    harm.change_hp(by(cast.gm), hero, -99)
    out_of_action.confirm_death(by(cast.gm), change(hero, fate="dying"))
    expect(phone.locator("#dialog[open]")).to_contain_text("Runa is dead")
    picture(phone, "death")
    press(dialog(phone), "Farewell")
    from_the_menu(phone, "Sign out")
    expect(phone).to_have_url(re.compile("login"))


def test_creation_carries_on_after_a_reload(visit, cast):
    page = visit(cast.player, "sheets:new", cast.campaign, device=PHONE)
    tap(page.locator(".classes .choice", has_text="Wright"))
    press(page, "Next")
    for ability in ("STR", "INT"):
        tap(page.locator(".place", has=page.locator(f"#swap-{ability}")))
        if ability == "STR":
            placed = page.locator("#placing [name=INT]").input_value()
    expect(page.locator("#placing [name=STR]")).to_have_value(placed)
    press(page, "Next")
    page.get_by_label("Name", exact=True).fill("Runa")
    page.wait_for_function("() => JSON.stringify(history.state).includes('Runa')")
    page.reload()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Runa")
    expect(page.locator("#summary")).to_contain_text("threshold")
    expect(page.locator("#placing [name=STR]")).to_have_value(placed)
    press(page, "Create")
    expect(page.locator("#identity")).to_contain_text("Wright 1")

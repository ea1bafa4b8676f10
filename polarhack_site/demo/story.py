"""Three past sessions, and a fourth that stops in the middle of a fight."""

from campaigns.actions import talk
from encounters.actions import marshalling, preparing, turn
from polarhack_site.demo import journey, things, world
from polarhack_site.demo.table import Fight, Table
from rules.abilities import Ability
from rules.hindrances import Hindrance
from rules.rests import Rest
from sheets.actions import (
    characters,
    companions,
    corruption,
    gear,
    harm,
    out_of_action,
    rests,
    stash,
    using,
    whispers,
)
from world.actions import loot
from world.actions.loot import Find

SHADE = "A journey through thick Shade"


def gather(table: Table) -> None:
    table.make(1, "Veikko", "Scoundrel", (7, 13, 10, 9, 10, 12), "Sold one sled to three villages.")
    table.make(2, "Ansa", "Warrior", (14, 10, 14, 9, 8, 11), "Kept the gate until it fell.")
    table.make(3, "Ilse", "Evoker", (8, 11, 9, 12, 13, 14), "Asked the dark, and was answered.")
    table.make(4, "Oru", "Shepherd", (12, 13, 13, 13, 9, 7), "Walks north because the herds did.")
    table.make(5, "Maren", "Theurg", (10, 9, 10, 15, 12, 12), "Carries a coal from home.")
    table.make(6, "Brand", "Wright", (11, 8, 9, 10, 14, 13), "Tended the waylamps for forty years.")
    dog = {"name": "Sisu", "max_hp": 6, "attack_name": "Bite", "damage": "d4"}
    companions.add_companion(table.by("Oru"), table["Oru"], dog)
    for character in table.party:
        characters.change_coins(table.by(character.name), character, character.charisma + 3)
    stash.add_to_stash(table.by(), "Firewood", None)
    world.prepare(table)


def leave_harrow_sound(table: Table) -> None:
    table.start_session("The Last Lamp of Harrow Sound", days_ago=21)
    table.move_on(0, "Harrow Sound", "light")
    table.tell("The waylamps north of town have gone out, one each night. Brand has the keys.")
    table.star("Brand")
    world.set_out(table)
    table.move_on(2, "The fourth lamp", "open")
    table.group_test(Ability.WIS, "Something under the new snow", 14, 12, 4, 17, 19, 11)
    fight = Fight(table, "Wolves at the fourth lamp")
    fight.add(2, "Drift wolf", 3, 4, 2, 3)
    fight.start(15, 3, 18, 6, 17, 14)
    fight.strike("Ansa", "Ice axe", "Drift wolf 1", 1, 5)
    fight.strike("Oru", "Hunting bow", "Drift wolf 2", 16)
    fight.next_phase()
    fight.foe_attacks("Drift wolf 2", "Veikko", 20, 4)
    fight.next_phase()
    fight.strike("Veikko", "Seal knife", "Drift wolf 2", 6, 5)
    fight.end(5)
    gear.add_by_name(table.by("Veikko"), table["Veikko"], "Black tooth", None)
    table.star("Veikko")
    table.use("Maren", "Rations", 2)
    rests.rest(table.by("", 5), table.party, Rest.PLAIN)
    table.end_session(
        "Six went out to relight the north road. At the fourth lamp the snow stood up and had "
        "teeth.\n\nAnsa ended one wolf with a single stroke. In the other's jaw Veikko found **a "
        "black tooth** that was not its own, and told nobody.",
        Brand="The wicks were pinched out, not burnt down. Wolves do not pinch.",
    )


def cross_the_gloam(table: Table) -> None:
    table.start_session("Where the Sun Stops", days_ago=14)
    table.move_on(3, "The Gloam", "gloam")
    table.tell("Past the ninth lamp, morning does not come.")
    table.star("Maren")
    for face in (2, 1):
        table.use("Ansa", "Torches", face)
    corruption.gain_corruption(table.by("", 2, 1, 3, 1, 2, 2), table.party, "d4", SHADE)
    fight = Fight(table, "The snuffer's camp")
    fight.add(1, "Wick-snuffer", 4, 4)
    fight.add(1, "Heel Shadow", 5, 4, hidden=True)
    fight.start(4, 13, 7, 18, 16, 9)
    fight.strike("Ilse", "Black lance", "Wick-snuffer", 3, 9)
    table.star("Oru")
    fight.next_phase()
    fight.foe_attacks("Heel Shadow", "Brand", 20, 8)
    harm.deal_damage(table.by("", 3), [table["Brand"]], "d4", "The lamp bursts in his hands")
    fight.next_phase()
    fight.strike("Ansa", "Ice axe", "Heel Shadow", 1, 2)
    fight.end()
    out_of_action.roll_out_of_action(table.by("Brand", 6), table["Brand"])
    out_of_action.confirm_death(table.by(), table["Brand"])
    rests.rest(table.by("", 3), table.party, Rest.IN_GLOAM)
    corruption.make_permanent(table.by("", 5), table["Ilse"].stigmas.get())
    table.end_session(
        "They found who had been putting out the lamps, and Ilse did not let him explain. Then "
        "Brand's own shadow got up behind him.\n\nHe had the tenth lamp lit before he fell. They "
        "slept beside it, in the Gloam, and Ilse woke with something on her hands that does "
        "not wash.",
        Maren="I had warmth enough for him and I was three steps away. Three.",
        Ilse="It asked for so little. That is what frightens me.",
    )


def find_the_spring(table: Table) -> None:
    table.start_session("The Spring Under the Ice", days_ago=7)
    table.move_on(1, "The frozen fall", "light")
    table.make(6, "Tove", "Wright", (11, 12, 12, 10, 15, 8), "Brand's apprentice, come to finish.")
    table.group_test(Ability.DEX, "Down the frozen fall", 9, 7, 20, 1, 8, 15)
    harm.deal_damage(table.by("", 3), [table["Ilse"]], "d6", "The last ten feet")
    table.tell("Blue light, open water, and moss. A Rime-spring that is on nobody's map.")
    table.star("Tove")
    world.find_the_spring(table)
    for character in table.party[:-1]:
        characters.level_up(table.by(character.name), character, f"d{character.hit_die}", {})
    rests.rest(table.by(), table.party, Rest.IN_LIGHT)
    gear.refill(table.by("Ansa"), table["Ansa"].items.get(name="Torches"))
    things.open_the_cache(table)
    using.bind(table.by("Veikko"), table["Veikko"].items.get(name="Black tooth"))
    table.end_session(
        "Tove came up the road alone, following her master's lamps, and asked where he was.\n\n"
        "They buried him by the spring. While the others slept in the Light, Veikko walked back "
        "into the dark and put the tooth in his mouth.",
        Tove="Ten lit. Two to go, and then the bridge.",
    )


def reach_the_bridge(table: Table) -> None:
    table.start_session("The Ice Bridge", days_ago=0)
    world.jot(table, "The lit window across the bridge is **an Afterglow**. It moves in round 3.")
    journey.travel(table)
    table.use("Tove", "Lamp oil", 1)
    talk.roll_dice(table.by("", 5, secret=True), "d6 what waits at the bridge")
    if player := table["Ilse"].owner_id:
        whispers.whisper(table.by(), player, "Your patron stirs: “That is no lamp.”")
    fight = Fight(table, "Ambush at the ice bridge")
    fight.add(3, "Husk", 4, 5, 5, 4, 3, 3)
    fight.add(1, "Afterglow", hidden=True)
    marshalling.put_in_lane(table.by(), fight["Afterglow"], 7)
    peril = "Whoever is knocked down on the span tests [[DEX]], or takes [[d6 damage]] in the fall."
    preparing.write_encounter_notes(
        table.by(), fight.encounter, peril, fight.encounter.notes_version
    )
    loot.stock_loot(table.by(), fight.encounter, [Find("2 x Torches"), Find("Snowshoes")], "3d6")
    fight.start(15, 12, 4, 12, 7, 16)
    turn.move(table.by("Maren"), fight["Maren"], -1)
    turn.finish_turn(table.by("Maren"), fight["Maren"])
    fight.strike("Oru", "Hunting bow", "Husk 1", 1, 2)
    fight.strike("Ilse", "Black lance", "Husk 2", 9, 5, 1)
    fight.next_phase()
    fight.foe_attacks("Husk 2", "Ansa", 9)
    harm.add_hindrance(table.by(), table["Veikko"], Hindrance.PRONE)
    harm.deal_damage(table.by("", 4), [table["Veikko"]], "d6", "The ice gives way")
    fight.foe_attacks("Husk 1", "Veikko")

"""A sample campaign, played through the real actions. Its people and places are made up."""

from django.contrib.auth.hashers import make_password

from accounts.models import User
from campaigns.actions import campaign, membership, talk
from campaigns.log.intent import Intent
from campaigns.models import GmNotes, Member
from encounters.actions import attacks, marshalling, preparing, running, turn
from encounters.models import Combatant, Creature, Encounter
from rules.abilities import Ability
from rules.hindrances import Hindrance
from rules.rollers import GivenRoller, RandomRoller
from rules.turns import Phase
from sheets.actions import (
    ability_tests,
    characters,
    companions,
    corruption,
    creation,
    gear,
    harm,
    stash,
    using,
)
from sheets.models import Character, CharacterClass

ACCOUNTS = ("gm", *(f"player{n}" for n in range(1, 7)))

# Name, class, scores from STR to CHA before the class's bonus, Level, background.
_PARTY = (
    ("Veikko", "Scoundrel", (7, 13, 10, 9, 10, 12), 2, "Sold the same sled to three villages."),
    ("Ansa", "Warrior", (14, 10, 14, 9, 8, 11), 3, "Kept the gate at Harrow Sound until it fell."),
    ("Ilse", "Evoker", (8, 11, 9, 12, 13, 14), 3, "Asked the dark a question, and was answered."),
    ("Oru", "Shepherd", (12, 13, 13, 13, 9, 7), 2, "Walks north because the herds did."),
    ("Maren", "Theurg", (10, 9, 10, 15, 12, 12), 2, "Carries a coal from her mother's hearth."),
    ("Tove", "Wright", (11, 12, 12, 10, 15, 8), 1, "Means to build a lamp that needs no oil."),
)


class Table:
    def __init__(self) -> None:
        self._roller = RandomRoller(seed=7)
        users = [User.objects.create_user(name) for name in ACCOUNTS]
        self.gm = campaign.found(users[0], "The Long Thaw")
        self.players = [membership.join(user, self.gm.campaign) for user in users[1:]]

    def by(self, who: Member | Character, *faces: int, secret: bool = False) -> Intent:
        """The story needs some faces to fall as they do. The rest come from a seeded roller."""
        member = who if isinstance(who, Member) else who.owner or self.gm
        return Intent(member, GivenRoller(faces, then=self._roller), secret=secret)

    def party(self) -> list[Character]:
        return list(Character.objects.party(self.gm.campaign_id))


def play() -> None:
    table = Table()
    _gather(table)
    _travel(table)
    _ambush(table)


def set_password(password: str) -> None:
    User.objects.filter(folded_name__in=ACCOUNTS).update(password=make_password(password))


def _gather(table: Table) -> None:
    classes = CharacterClass.objects.filter(campaign=table.gm.campaign)
    for player, (name, calling, scores, level, story) in zip(table.players, _PARTY, strict=True):
        faces = [(score + n) // 3 for score in scores for n in range(3)]
        creation.roll_scores(table.by(player, *faces))
        stigmas = [""] if calling == "Evoker" else []
        creation.create_character(
            table.by(player), name, classes.get(name=calling), {}, stigmas, story
        )
        character = player.characters.get()
        for _ in range(level - 1):
            characters.level_up(table.by(player), character, f"d{character.hit_die}", {})
            character.refresh_from_db()
        if character.hp < character.max_hp:
            harm.change_hp(table.by(player), character, character.max_hp)
        characters.change_coins(table.by(player), character, sum(scores) // 4)
    veikko, _, _, oru, *_ = table.party()
    gear.add_by_name(table.by(veikko), veikko, "Black tooth", None)
    dog = {"name": "Sisu", "max_hp": 6, "attack_name": "Bite", "damage": "d4"}
    companions.add_companion(table.by(oru), oru, dog)
    stash.add_to_stash(table.by(table.gm), "Firewood", None)
    notes = GmNotes.objects.get(campaign=table.gm.campaign)
    text = "The lit window across the bridge is **an Afterglow**. It shows itself in round 3."
    talk.write_note(table.by(table.gm), notes, text, notes.version)


def _travel(table: Table) -> None:
    gm, party = table.gm, table.party()
    veikko, _, ilse, _, maren, tove = party
    talk.tell_table(table.by(gm), "Three days out from Harrow Sound, the sun stops rising.")
    ability_tests.call_test(
        table.by(gm), party, Ability.CON, -1, reason="Crossing the white waste", is_group=True
    )
    for character, face in zip(party, (14, 6, 17, 3, 8, 11), strict=True):
        ability_tests.answer_tests(table.by(character, face), [character.calls.get()])
    shade = "A journey through thick Shade"
    corruption.gain_corruption(table.by(gm, 3, 4, 2), [veikko, ilse, maren], "d4", shade)
    using.bind(table.by(veikko), veikko.items.get(name="Black tooth"))
    using.use_item(table.by(veikko, 2), veikko.items.get(name="Torches"))
    using.use_item(table.by(tove, 1), tove.items.get(name="Lamp oil"))
    talk.roll_dice(table.by(gm, 5, secret=True), "d6 what waits at the bridge")


def _ambush(table: Table) -> None:
    gm, party = table.gm, table.party()
    veikko, ansa, ilse, oru, maren, _ = party
    bestiary = Creature.objects.filter(campaign=gm.campaign)
    preparing.prepare_encounter(table.by(gm), "Ambush at the ice bridge")
    fight = Encounter.objects.get(campaign=gm.campaign)
    preparing.add_foes(table.by(gm, 4, 5, 5, 4, 3, 3), fight, bestiary.get(name="Husk"), 3)
    preparing.add_foes(table.by(gm), fight, bestiary.get(name="Afterglow"), hidden=True)
    running.start(table.by(gm), fight, party)
    on_field = {str(combatant): combatant for combatant in fight.present()}

    def strike(who: Character, weapon: str, target: str, *faces: int) -> None:
        key = str(who.items.get(name=weapon).pk)
        attacks.attack(table.by(who, *faces), on_field[who.name], key, [on_field[target]])

    def claw(husk: str, target: str) -> None:
        attacker: Combatant = on_field[husk]
        key = attacker.foe.means[0].key if attacker.foe else ""
        attacks.attack(table.by(gm), attacker, key, [on_field[target]])

    marshalling.put_in_lane(table.by(gm), on_field["Afterglow"], 7)
    for character, face in zip(party, (15, 12, 4, 12, 7, 16), strict=True):
        running.roll_initiative(table.by(character, face), [on_field[character.name]])
    running.next_phase(table.by(gm), fight, 0, Phase.INITIATIVE)
    turn.move(table.by(maren), on_field["Maren"], -1)
    turn.finish_turn(table.by(maren), on_field["Maren"])
    strike(oru, "Hunting bow", "Husk 1", 1, 2)
    corruption.gain_corruption(table.by(gm), [ilse], "1", "The bridge hums underfoot")
    strike(ilse, "Black lance", "Husk 2", 9, 5, 1)
    running.next_phase(table.by(gm), fight, 1, Phase.BEFORE)
    claw("Husk 2", "Ansa")
    attacks.defend(table.by(ansa, 9), fight.defences.get(), "parry")
    harm.add_hindrance(table.by(gm), veikko, Hindrance.PRONE)
    harm.deal_damage(table.by(gm, 4), [veikko], "d6", "The ice gives way")
    claw("Husk 1", "Veikko")

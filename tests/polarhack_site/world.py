"""One of everything, so that every URL can be given real arguments."""

import re

from django.contrib.auth.tokens import default_token_generator
from django.urls import URLResolver, get_resolver, reverse

from archive.actions import write_journal
from archive.models import ReadyMade
from campaigns.actions import campaign, membership
from campaigns.models import Member, RollTable
from engine.log.intent import Intent
from rules.abilities import Ability
from rules.edge import Edge
from rules.rollers import RandomRoller
from sheets.actions import (
    ability_tests,
    characters,
    companions,
    corruption,
    creation,
    effects,
    harm,
    stash,
)
from sheets.models import Call, CharacterClass, Equipment, StashedItem
from tests.archive.evenings import end, start
from tests.cast import by, fresh
from tests.community import town
from tests.community.routes import Home
from tests.encounters.fight import Fight
from tests.journeys import routes as journeys
from tests.story import routes as story
from tests.world.pages import a_shared_map
from tests.world.things import one_of_each


def routes(patterns=None, prefix="", parameters=()):
    """Every URL's name, with the names of its parameters."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        found = (*parameters, *re.findall(r"<(?:\w+:)?(\w+)>", str(pattern.pattern)))
        if isinstance(pattern, URLResolver):
            namespace = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from routes(pattern.url_patterns, prefix + namespace, found)
        else:
            yield f"{prefix}{pattern.name}", found


ROUTES = dict(routes())


class World:
    """Everything in it that can have an owner belongs to the cast's player."""

    def __init__(self, cast):
        self.cast, veikko, player = cast, cast.veikko, cast.player
        dog = {"name": "Sisu", "max_hp": 6, "attack_name": "Bite", "damage": "d4"}
        companions.add_companion(by(player), veikko, dog)
        fight = self.fight = Fight.begun(cast)
        fight.attack("Husk", "Veikko", anyway=True)
        bodies = {
            "character": veikko,
            "companion": veikko.companions.get(),
            "foe": fight["Husk"].foe,
        }
        for body in bodies.values():
            harm.start_ongoing(by(cast.gm), body, "Bleeding")
            effects.add_effect(by(cast.gm), body, "Glow", "")
        self._bodies = {kind: fresh(body) for kind, body in bodies.items()}
        ability_tests.call_test(by(cast.gm), [veikko], Ability.STR)
        characters.set_portrait(by(player), veikko, b"picture")
        creation.roll_scores(Intent(player, RandomRoller(1)))
        stash.add_to_stash(by(player), "Rope", None)
        self._things = one_of_each(cast, fight.encounter) | a_shared_map(cast)
        self._things |= journeys.one_of_each(cast) | story.one_of_each(cast)
        self.journey = self._things["journey_id"]
        self._entries = {
            "switch_row": corruption.roll_stigma(by(player, 1, 2, edge=Edge.ADVANTAGE), veikko),
            "reveal": ability_tests.roll_test(by(player, 5, secret=True), veikko, Ability.STR),
            "amend": harm.deal_damage(by(cast.gm), [veikko, cast.ansa], "0"),
            "": harm.change_hp(by(player), veikko, -1),
        }
        self._things["seat_id"] = Member.objects.create(
            campaign=cast.campaign, name="Runa", active=False, invite="runa"
        )
        self._things["ready_made_id"] = ReadyMade.objects.create(
            campaign=cast.campaign, sheet={"name": "Oru", "hp": 5}, is_offered=True
        )
        campaign.set_room_link(by(cast.gm), is_open=True)
        self.session = end(cast, start(cast))
        write_journal(by(player), self.session, "It was cold.")
        self.home = Home(cast)
        self._things |= self.home.things | town.one_of_each(cast, self.home)
        self._deleted = campaign.found(cast.gm.user, "Gone")
        for member in (player, cast.second):
            membership.join(member.user, self._deleted.campaign)
        campaign.delete_campaign(by(self._deleted))

    def url(self, name):
        query = {"to": "2 Husk"} if name == "world:meet" else None
        arguments = {parameter: self._argument(name, parameter) for parameter in ROUTES[name]}
        return reverse(name, kwargs=arguments, query=query)

    def _argument(self, name, parameter):
        cast, fight, veikko = self.cast, self.fight, self.cast.veikko
        own = {"campaign": cast.campaign}
        if thing := self._things.get(f"{name} {parameter}") or self._things.get(parameter):
            return thing.pk
        _, middle, last = ["", *name.split(":")][-3:] if ":" in name else ("", "", name)
        body = self._bodies.get(middle)
        block = fight.creature if middle == "creature_attacks" else self._bodies["foe"]
        notes = {
            "sheets": veikko.notes.filter(kind="notes"),
            "archive": self.session.notes.filter(author=cast.player),
        }
        argument = {
            "ability": lambda: "STR",
            "block_id": lambda: block,
            "body_id": lambda: body,
            "calendar_link": lambda: "lamplight",
            "call_id": lambda: Call.objects.get(kind="test"),
            "campaign_id": lambda: (
                self._deleted.campaign if name == "campaigns:restore" else cast.campaign
            ),
            "chapter_name": lambda: "ruins",
            "character_id": lambda: veikko,
            "combatant_id": lambda: fight["Husk" if last == "attack_together" else "Veikko"],
            "companion_id": lambda: self._bodies["companion"],
            "creature_id": lambda: fight.creature,
            "defence_id": lambda: fight.waiting()[0],
            "encounter_id": lambda: fight.encounter,
            "entry_id": lambda: self._entries.get(last, self._entries[""]).public_id,
            "foe_id": lambda: self._bodies["foe"],
            "invite": lambda: cast.campaign.invite,
            "item_id": lambda: veikko.items.get(name="Axe"),
            "key": lambda: "improvised" if last == "attack" else block.attack_choices[0].key,
            "kind": lambda: "table" if middle == "library" else "weapon",
            "link": lambda: fresh(cast.campaign).room_link,
            "member_id": lambda: cast.second,
            "note_id": lambda: notes[middle].get(),
            "day": lambda: self.session.starts.date(),
            "session_id": lambda: self.session,
            "part": lambda: "vitals",
            "patient_id": lambda: fight["Ansa"],
            "picture_name": lambda: "recap",
            "place": lambda: 0,
            "portrait_id": lambda: fresh(veikko).portrait,
            "row_id": lambda: (
                (CharacterClass if last == "edit_class" else Equipment)
                .objects.filter(**own)
                .first()
            ),
            "shelf": lambda: "equipment",
            "source_id": lambda: (body.effects if last == "end_effect" else body.ongoing)[0]["id"],
            "stashed_id": lambda: StashedItem.objects.get(),
            "stigma_id": lambda: veikko.stigmas.get(),
            "table_id": lambda: RollTable.objects.get(role="stigma", **own),
            "token": lambda: default_token_generator.make_token(cast.outsider),
            "uidb64": lambda: "MA",
        }[parameter]()
        return getattr(argument, "pk", argument)

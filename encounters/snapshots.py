"""An encounter and its party as one plain value, for `rules` to play with no database."""

from django.db.models import prefetch_related_objects

from campaigns.models import RollTable
from encounters.models import Combatant, Encounter
from encounters.models.creature import IMPROVISED_KEY, AttackChoice
from rules import dice
from rules.distance import PARTY_LANE
from rules.fight import Fight
from rules.fighters import Fighter
from rules.skirmish import Condition, Snapshot
from rules.tables import Role
from rules.turns import Phase
from sheets.models import Call, Character


def of(encounter: Encounter) -> Snapshot:
    """One that has not started is fought by tonight's party."""
    everyone, campaign = encounter.present(), encounter.campaign
    if encounter.state == Encounter.State.PREPARED:
        everyone = [*_party_in(encounter), *everyone]
    prefetch_related_objects([each.player for each in everyone if each.player], "items", "stigmas")
    fighters = [_fighter(each) for each in everyone]
    waiting = [d for d in encounter.defences.filter(call__state=Call.State.OPEN) if not d.is_void]
    here = {each.pk for each in everyone}
    return Snapshot(
        Fight(encounter.round, Phase(encounter.phase), fighters, encounter.uses_distance),
        {each.pk: _condition(each, everyone) for each in everyone},
        campaign.house_rules,
        RollTable.objects.get(campaign=campaign, role=Role.STIGMA).table,
        tuple((d.attacker_id, d.target_id, d.attack) for d in waiting if d.attacker_id in here),
    )


def _party_in(encounter: Encounter) -> list[Combatant]:
    """These are never saved."""
    place, party = {"encounter": encounter, "with_party": True, "lane": PARTY_LANE}, []
    for character in Character.objects.party(encounter.campaign_id).prefetch_related("companions"):
        character.campaign = encounter.campaign
        party.append(Combatant(id=character.pk, character=character, **place))
        beasts = (each for each in character.companions.all() if not each.dismissed)
        party += [Combatant(id=each.pk, companion=each, **place) for each in beasts]
    return sorted(party, key=lambda each: each.order)


def _fighter(combatant: Combatant) -> Fighter:
    fighter = combatant.fighter_with_sheet
    # A hidden foe will come out sooner or later, and a paused fight will go on.
    fighter.hidden, fighter.is_now = False, combatant.phase == combatant.encounter.phase
    fighter.hindrances, fighter.effects = tuple(fighter.hindrances), tuple(fighter.effects)
    if combatant.player:
        fighter.choices = [each for each in combatant.choices if _is_free(each)]
    return fighter


def _is_free(choice: AttackChoice) -> bool:
    """Whether it harms, and costs no corruption and no limited use."""
    item = choice.item
    if item and (item.cost or item.uses_per_rest or (item.usage_die and not item.ammunition_name)):
        return False
    is_usual = not (choice.is_reaction or choice.why_not_use or choice.key == IMPROVISED_KEY)
    return is_usual and bool(choice.attack.damage)


def _condition(combatant: Combatant, everyone: list[Combatant]) -> Condition:
    body, character = combatant.body, combatant.character
    owners = (c.pk for c in everyone if combatant.companion and c.character == combatant.player)
    return Condition(
        armor=sum(map(dice.parse, body.armors), start=dice.parse("0")),
        armor_spent=body.armor_spent,
        hindered=body.hindered,
        ongoing=tuple(each["meets_armor"] for each in body.ongoing),
        corruption=character.corruption if character else None,
        owner=next(owners, None),
        turn_started=combatant.turn_started,
        turn_ended=combatant.turn_ended,
    )

"""What a combatant can attack with, and how that would go against a target."""

from encounters.models import Combatant
from encounters.models.creature import Means
from rules import hindrances
from rules.abilities import AbilityTest, Influence
from rules.attacks import IMPROVISED_DAMAGE, UNARMED, Attack, Reach
from rules.distance import AID_BAND

IMPROVISED = "improvised"


def of(combatant: Combatant) -> list[Means]:
    if combatant.foe:
        return combatant.foe.means
    if combatant.companion:
        return [Means("own", combatant.companion.attack)]
    items = combatant.character.items.all() if combatant.character else ()
    return [
        *(Means(str(i.pk), i.attack, i.is_reaction, i) for i in items if i.takes_a_turn),
        Means("unarmed", UNARMED),
        Means(IMPROVISED, Attack("Improvised", Reach.MELEE, IMPROVISED_DAMAGE)),
    ]


def find(combatant: Combatant, key: str) -> Means | None:
    return next((means for means in of(combatant) if means.key == key), None)


def why_not(combatant: Combatant, means: Means) -> str:
    turn = combatant.turn
    reason = (
        turn.why_not_react() if means.is_reaction else turn.why_not_act(combatant.actions_allowed)
    )
    return reason or (means.item.why_not_use if means.item else "")


def why_not_at(attacker: Combatant, means: Means, target: Combatant) -> str:
    band = attacker.band_to(target)
    if reason := means.attack.out_of_reach(band):
        return f"is {band} from {target}, and {reason}"
    if not means.attack.closes_in(band):
        return ""
    if means.is_reaction:
        return f"is {band} from {target}, and a reaction cannot close in"
    reason = attacker.turn.why_not_close_in()
    return reason and f"{reason}, so cannot close in on {target}"


def why_not_aid(helper: Combatant, patient: Combatant) -> str:
    band = helper.band_to(patient)
    return f"is {band} from {patient}, and aid needs {AID_BAND}" if band.is_beyond(AID_BAND) else ""


def harms(attacker: Combatant, means: Means, target: Combatant) -> bool:
    """Something that both harms and heals does the first to enemies and the second to friends."""
    heals_friend = means.attack.healing and attacker.with_party == target.with_party
    return means.attack.is_hostile and not heals_friend


def test(
    attacker: Combatant, means: Means, target: Combatant | None, *influences: Influence
) -> AbilityTest | None:
    """The attacker's test. Foes have none, and nor does an attack on the helpless."""
    if target:
        if target.body.is_helpless:
            return None
        name, own = str(target), attacker.body.hindrances
        influences += (
            Influence(name, target.foe.modifier if target.foe else 0),
            *hindrances.on_attack(own, target.body.hindrances, name, foe=bool(target.foe)),
        )
    if attacker.companion:
        return attacker.companion.test(*influences)
    if not attacker.character:
        return None
    ability = means.item.tested_ability if means.item else Reach(means.attack.reach).ability
    return attacker.character.test(ability, *influences) if ability else None

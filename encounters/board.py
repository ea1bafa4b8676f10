"""An encounter as one viewer may see it. Secrets stop here, before any template."""

from collections.abc import Sequence
from functools import cached_property
from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import Member
from encounters.models import Combatant, Defence, Encounter
from encounters.options import Options
from encounters.tokens import Looks, Stats, Token
from rules.fighters import Fighter
from rules.turns import ROUND, Phase
from sheets.models import Call, Character, Item


class Board:
    def __init__(
        self,
        encounter: Encounter,
        viewer: Member,
        everyone: Sequence[Combatant] = (),
    ) -> None:
        encounter.campaign = viewer.campaign
        self.encounter, self._viewer = encounter, viewer
        self._everyone = {combatant.pk: combatant for combatant in everyone or encounter.everyone()}
        self.seen = [
            combatant
            for combatant in self._everyone.values()
            if not combatant.is_gone and viewer.hears(combatant.audience)
        ]
        self.fight = encounter.fight(self.seen)

    def played_by(self, character_id: UUID) -> list[Combatant]:
        return [combatant for combatant in self.seen if combatant.character_key == character_id]

    def options_of(self, combatant: Combatant) -> Options:
        return Options(combatant, self.seen, self.fight)

    @cached_property
    def tokens(self) -> list[Token]:
        return list(map(self._token, self.seen, self.fight.fighters))

    @cached_property
    def packs(self) -> dict[tuple[str, bool], list[Fighter]]:
        """The creatures who could attack now, by their kind."""
        packs: dict[tuple[str, bool], list[Fighter]] = {}
        for creature in self.fight.creatures_to_act:
            if creature.may_act and creature.attacks:
                packs.setdefault(self._everyone[creature.id].kind, []).append(creature)
        return packs

    @property
    def phases(self) -> list[tuple[str, list[Token]]]:
        """Who acts in each phase. Foes in the opposition's phase are listed elsewhere."""
        pairs = zip(self.seen, self.fight.fighters, strict=True)
        listed = [
            self._token(c, f) for c, f in pairs if f.with_party or f.phase != Phase.OPPOSITION
        ]
        return [(phase, [t for t in listed if t.phase == phase]) for phase in ROUND]

    @property
    def yet_to_act(self) -> list[Fighter]:
        """For GMs, as it tells how many attacks a creature has."""
        return [each for each in self.fight.standing if each.is_now and not each.has_finished]

    @property
    def awaiting_initiative(self) -> list[Combatant]:
        return [c for c in self.seen if c.awaits_initiative and self.encounter.is_running]

    @property
    def awaited_of_viewer(self) -> list[Character]:
        waiting = [*self.awaiting_initiative, *(defence.target for defence in self.defences)]
        return list(
            {c.player: None for c in waiting if c.player and c.keeper_id == self._viewer.pk}
        )

    @property
    def is_unsettled(self) -> bool:
        return bool(self.defences) or any(f.hp and not f.with_party for f in self.fight.fighters)

    @property
    def is_decided(self) -> bool:
        """One side has fallen, to the last, and no blow is still on its way."""
        return self.fight.is_decided and not self.defences

    @property
    def defenders(self) -> list[str]:
        return list(dict.fromkeys(str(defence.target) for defence in self.defences))

    @cached_property
    def defences(self) -> list[Defence]:
        if not self.encounter.is_running:
            return []
        waiting = []
        for defence in _unanswered(self.encounter.pk):
            defence.encounter = self.encounter
            target = self._everyone.get(defence.target_id)
            if target and not target.is_gone:
                defence.target = target
                defence.attacker = self._everyone.get(defence.attacker_id) or defence.attacker
                if not defence.is_void:
                    waiting.append(defence)
        return waiting

    def _token(self, combatant: Combatant, fighter: Fighter) -> Token:
        body, foe = combatant.body, combatant.foe
        looks = Looks.of(body, self._viewer)
        stats = looks.stats
        # How many attacks a creature has left is part of its stat block.
        acted = fighter.actions >= (fighter.actions_allowed if stats else 1)
        # What a hindrance takes away shows as spent, whoever's phase it is.
        turn = fighter.turn._replace(is_now=True)
        return Token(
            **vars(looks),
            id=combatant.pk,
            foe_id=combatant.foe_id,
            portrait=None if self._viewer.is_spectator else getattr(body, "portrait", None),
            emblem=getattr(body, "shown_emblem", ""),
            hue=combatant.player.hue if combatant.player else None,
            number=foe.number if foe else None,
            is_companion=bool(combatant.companion_id),
            with_party=combatant.with_party,
            lane=combatant.lane,
            phase=combatant.phase,
            moved=bool(turn.why_not_move()),
            acted=acted or bool(turn.why_not_act(combatant.actions + 1)),
            has_reaction=combatant.reacted or self._has_reaction(combatant, stats),
            reacted=bool(turn.why_not_react()),
            finished=fighter.has_finished if stats or not foe else combatant.done or acted,
            status=self._status(combatant),
        )

    def _has_reaction(self, combatant: Combatant, stats: Stats | None) -> bool:
        """A creature's reactions are part of its stat block."""
        if stats:
            return any(choice.is_reaction for choice in stats.attack_choices)
        return combatant.character_id in self._characters_with_reactions

    @cached_property
    def _characters_with_reactions(self) -> set[UUID]:
        party = [combatant.character_id for combatant in self.seen if combatant.character_id]
        reactions = Item.objects.filter(character__in=party, is_reaction=True).order_by()
        return set(reactions.values_list("character_id", flat=True))

    def _status(self, combatant: Combatant) -> str:
        if combatant.body.hp == 0:
            return combatant.body.state_when_down
        if combatant.is_hidden:
            return "hidden"
        if targets := [str(d.target) for d in self.defences if d.attacker_id == combatant.pk]:
            return f"attacking {', '.join(targets)}"
        return combatant.did or ("done" if combatant.done else "")


def _unanswered(encounter_id: UUID) -> QuerySet[Defence]:
    rows = Defence.objects.filter(encounter_id=encounter_id, call__state=Call.State.OPEN)
    return rows.select_related("call")

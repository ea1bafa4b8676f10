import uuid
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Self

from campaigns.models import Member
from rules.abilities import Influence
from rules.edge import Edge
from rules.rollers import RandomRoller, Roller


@dataclass(frozen=True)
class Adjustment:
    """What the roller says about a roll, and what Amend can say differently afterwards."""

    modifier: int = 0
    edge: Edge = Edge.NONE
    amount: int | None = None
    other_row: bool = False
    # Which of `modifier` and `edge` stand in place of what a call or an attack set, as they do
    # once amended. Otherwise they add to it.
    overrules: tuple[str, ...] = ()
    # What was amended for one roll or hit alone, by the key of its `Part`.
    parts: dict[str, dict[str, Any]] = field(default_factory=dict, hash=False)
    # Amendments stored by releases up to 0.2.0 give the damage that got through armor.
    is_past_armor: bool = False

    @property
    def influence(self) -> Influence:
        return Influence(modifier=self.modifier, edge=self.edge)

    def of_part(self, key: str) -> Self:
        return self._with(self.parts[key]) if key in self.parts else self

    def amended(self, changes: dict[str, Any], part: str = "") -> Self:
        """With no `part` the changes are for every roll, even one that was amended alone."""
        if part:
            return replace(self, parts=self.parts | {part: self.parts.get(part, {}) | changes})
        parts = {
            key: {name: value for name, value in own.items() if name not in changes}
            for key, own in self.parts.items()
        }
        return replace(self._with(changes), parts=parts)

    def _with(self, changes: dict[str, Any]) -> Self:
        changed = replace(self, **changes)
        return replace(
            changed,
            edge=Edge(changed.edge),
            overrules=tuple(sorted({*self.overrules, *changes.keys() & {"modifier", "edge"}})),
            is_past_armor=self.is_past_armor and "amount" not in changes,
        )


@dataclass(frozen=True)
class Intent:
    """Who is acting, and how. It is the first argument of every action."""

    member: Member
    roller: Roller = field(default_factory=RandomRoller)
    key: uuid.UUID = field(default_factory=uuid.uuid4)
    adjustment: Adjustment = Adjustment()
    own_dice: bool = False
    secret: bool = False
    # The member who shares the secret with the GMs, if that is not the actor.
    confidant: uuid.UUID | None = None
    narration: str = ""
    anyway: bool = False
    # The post whose live text was tapped to do this.
    post: uuid.UUID | None = None
    # For telling a story that has already happened, as the demo does.
    at: datetime | None = None

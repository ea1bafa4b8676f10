"""What one viewer may know of a combatant. Templates get these, and never the rows."""

from dataclasses import dataclass
from uuid import UUID

from campaigns.models import Member
from encounters.models import Foe
from encounters.models.creature import AttackChoice
from rules import harm
from rules.effects import Borne
from rules.hindrances import Hindrance
from sheets.models import Body


@dataclass(frozen=True)
class Stats:
    hp: int
    max_hp: int
    is_low: bool
    armor: str
    modifier: int
    attack_choices: list[AttackChoice]


@dataclass(frozen=True)
class Looks:
    """How a body is doing."""

    name: str
    hidden: bool
    is_down: bool
    word: str
    hindrances_with_rounds: list[tuple[Hindrance, int | None]]
    ongoing: list[dict[str, object]]
    own_effects: list[Borne]
    # A foe's, for GMs, and for players once the GM shows them.
    stats: Stats | None

    @classmethod
    def of(cls, body: Body, viewer: Member) -> "Looks":
        foe, stats = body if isinstance(body, Foe) else None, None
        if foe and (viewer.is_gm or foe.stats_shown):
            hp = foe.hp, foe.max_hp, foe.is_low
            stats = Stats(*hp, foe.armor_shown, foe.modifier, foe.attack_choices)
        word = harm.state_word(body.hp, body.max_hp) if body.hp else body.state_when_down
        afflictions = body.hindrances_with_rounds, body.ongoing, body.own_effects
        return cls(str(body), bool(foe and foe.hidden), body.hp == 0, word, *afflictions, stats)

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Token(Looks):
    """`Board` makes these. Each holds all that is drawn of it, so its HTML is cached by `repr`."""

    id: UUID
    foe_id: UUID | None
    number: int | None
    portrait: UUID | None
    emblem: str
    hue: int | None
    is_companion: bool
    with_party: bool
    lane: int
    phase: str
    moved: bool
    acted: bool
    has_reaction: bool
    reacted: bool
    finished: bool
    status: str

    @property
    def css(self) -> str:
        states = {"foe": not self.with_party, "hidden": self.hidden, "down": self.is_down}
        return "".join(f" token--{name}" for name, applies in states.items() if applies)

    @property
    def spent(self) -> dict[str, bool]:
        reaction = {"reaction": self.reacted} if self.has_reaction else {}
        return {"move": self.moved, "action": self.acted, **reaction}

    @property
    def summary(self) -> str:
        """Their round so far, in sentences."""
        left = ", ".join(f"{n} {'spent' if spent else 'ready'}" for n, spent in self.spent.items())
        parts = [
            self.status,
            "" if self.is_down else left,
            *(hindrance for hindrance, _ in self.hindrances_with_rounds),
            *(each.name for each in self.own_effects if not each.effect.is_scar),
            *(str(each["source"]) for each in self.ongoing),
        ]
        return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part)

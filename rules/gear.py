"""Wearing gear, and selling it."""

from collections.abc import Iterable

from rules import dice


def is_taken_up(*, can_parry: bool, armor: str, is_body_armor: bool, wears_armor: bool) -> bool:
    """Whether a thing that someone gets is worn or held at once.

    A shield or a parrying weapon always is. Armor is put on only by someone who wears none.
    """
    return not wears_armor if is_body_armor else can_parry or bool(armor)


def armors_that_count(worn: Iterable[tuple[str, str]]) -> list[str]:
    """From the names and armor of what is worn or held. Of two with one name, the better counts."""
    weakest_first = sorted(worn, key=lambda each: dice.parse(each[1]).maximum)
    return list(dict(weakest_first).values())


def shop_pays(price: int, percent: int) -> int:
    return price * percent // 100

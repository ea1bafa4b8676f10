from collections.abc import Iterable
from enum import StrEnum


class Edge(StrEnum):
    """Advantage, disadvantage or neither."""

    NONE = ""
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"

    @classmethod
    def of(cls, edges: Iterable["Edge"]) -> "Edge":
        """Any advantage and any disadvantage cancel, and neither stacks."""
        present = {edge for edge in edges if edge}
        return present.pop() if len(present) == 1 else cls.NONE

    @property
    def dice(self) -> int:
        return 2 if self else 1

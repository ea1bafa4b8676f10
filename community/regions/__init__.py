"""The live regions of homes and their games."""

from community.regions import games

__all__ = ["games"]

"""The live regions of homes and their games."""

from community.regions import games, town

__all__ = ["games", "town"]

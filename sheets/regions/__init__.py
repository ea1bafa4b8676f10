"""The live regions of sheets, the party and creation."""

from sheets.regions import creation, growth, moments, party, sheet

__all__ = ["creation", "growth", "moments", "party", "sheet"]

"""Each handler reads its options, and calls the action that the web page calls."""

from bot.commands import attacks, calls, fights, games, linking, sheets, story
from bot.registry import COMMANDS, HANDLERS

__all__ = [
    "COMMANDS",
    "HANDLERS",
    "attacks",
    "calls",
    "fights",
    "games",
    "linking",
    "sheets",
    "story",
]

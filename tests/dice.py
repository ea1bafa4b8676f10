"""Dice that nobody scripts fall the same way in every run, so that no test passes by luck."""

import random
from types import SimpleNamespace

from rules import rollers


def start_again():
    chance = random.Random(0)
    rollers.secrets = SimpleNamespace(SystemRandom=lambda: chance)

"""The tests' server, with every die showing 4."""

from types import SimpleNamespace

from rules import rollers
from tests import dice, shared_server


def load_the_dice():
    chance = SimpleNamespace(randint=lambda low, high: min(4, high))
    rollers.secrets = SimpleNamespace(SystemRandom=lambda: chance)


if __name__ == "__main__":
    dice.start_again = load_the_dice
    shared_server.main()

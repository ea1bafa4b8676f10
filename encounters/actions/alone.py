"""What stands in for a GM. A lone player holds a GM's seat, and does these from their sheet."""

from campaigns.models import Tag
from encounters.models import Creature
from encounters.steps import staging
from engine.access import GM
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules import oracle
from rules.oracle import Odds
from sheets.models import Character


@action(GM, may_be_secret=True)
def ask_oracle(entry: OpenEntry, odds: Odds, question: str = "") -> None:
    answer = oracle.ask(odds, entry.roller)
    working = f"{answer.die.face} against {odds.score}, {odds}"
    said = str(answer)
    entry.say("The oracle", f"says {said}", question, working, dice=[answer.die], stress=said)


@action(GM)
def pick_a_fight(
    entry: OpenEntry, characters: list[Character], creature: Creature, count: int | str = 1
) -> None:
    """Prepare and start a fight that moves on by itself."""
    encounter = staging.prepare(entry, staging.name_for(creature), advances_itself=True)
    staging.add_foes(entry, encounter, creature, count)
    staging.begin(entry, encounter, characters)
    # The log shows an entry's first line as its headline.
    entry.lines.sort(key=lambda line: line.tag != Tag.FIGHT_START)

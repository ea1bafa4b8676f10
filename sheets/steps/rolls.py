"""Rolling tests and tables, and saying how they fell."""

from campaigns.models import RollTable, Tag
from campaigns.steps import tables
from engine.log.open_entry import OpenEntry
from rules.abilities import AbilityTest, Outcome
from rules.edge import Edge
from rules.tables import Draw, Role
from sheets.models import Body, Character
from sheets.steps import wounds


def roll(
    entry: OpenEntry,
    body: Body,
    test: AbilityTest,
    passes: str = "",
    fails: str = "",
    reason: str = "",
    *,
    what: str = "",
    is_adjusted: bool = True,
) -> Outcome:
    """`passes` and `fails` are the verbs before `what`, and by default say just that.

    `is_adjusted` is false for a test that the actor's roll options do not bear on.
    """
    wounds.check_alive(body)
    test = entry.adjusted(test) if is_adjusted else test
    outcome = test.roll(entry.roller)
    stress, tag = (passes or "passes", Tag.PASS) if outcome.passed else (fails or "fails", Tag.FAIL)
    text = f"{stress} {what if passes else test}".strip()
    if outcome.critical_success:
        text, stress, tag = f"{text}: critical", "critical", Tag.CRITICAL
    elif outcome.critical_failure:
        text, stress, tag = f"{text}: critical failure", "critical failure", Tag.CRITICAL_FAILURE
    details = [reason, f"{outcome.face} against {test}" if passes else "", *test.reasons]
    entry.say(body, text, *details, dice=outcome.dice, tag=tag, stress=stress)
    return outcome


def draw(
    entry: OpenEntry, character: Character, role: Role, *, part: str = "", picked: bool = False
) -> tuple[Draw, RollTable]:
    """A row of the campaign's table for this role.

    When the table is `picked` it is the roll that the actor asked for, so their advantage applies.
    """
    table = RollTable.objects.get(campaign=entry.campaign, role=role)
    edge = entry.edge() if picked else Edge.NONE
    drawn = tables.draw(entry, table, part=part, edge=edge)
    if drawn.other:
        entry.offer_other_row(character)
    return drawn, table

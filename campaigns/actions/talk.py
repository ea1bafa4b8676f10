"""What anyone at the table can do without a sheet: roll, speak and write."""

from campaigns.models import TABLE, Note, RollTable, Tag
from campaigns.refusals import Refused
from campaigns.steps import posts, tables
from engine.access import MEMBER, Permission, keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules import dice_box, usage
from rules.edge import Edge

SPEAKER = Permission(posts.may_speak, "You can post as your own character, or out of character.")


class EditConflict(Refused):
    def __init__(self, current: Note) -> None:
        super().__init__("Someone else saved this while you were writing.")
        self.current = current


@action(MEMBER, may_be_secret=True)
def roll_dice(entry: OpenEntry, text: str) -> None:
    asked = dice_box.read(text)
    edge = Edge.of([asked.edge, entry.edge()])
    if isinstance(asked, dice_box.UsageRoll):
        use = usage.use(asked.size, entry.roller, edge, ud10=entry.house_rules.ud10)
        lower = use.after != use.before
        result = f"steps down to Ud{use.after}" if use.after else "used up"
        entry.say(
            entry.speaker,
            f"rolls {asked}: {result if lower else 'it holds'}",
            asked.label,
            edge.capitalize(),
            dice=use.dice,
        )
    elif isinstance(asked, dice_box.PlainRoll):
        expression, edge = dice_box.with_edge(asked.expression, edge)
        roll = expression.roll(entry.roller, asked.label or "the roll", edge)
        is_one_die = len(roll.dice) == 1 and str(expression) == f"d{roll.dice[0].sides}"
        working = "" if is_one_die else roll.working
        text = f"rolls {expression}: {roll.total}"
        entry.say(entry.speaker, text, asked.label, working, dice=roll.dice)
    else:
        raise Refused("A test needs a character. Roll it from their sheet.")


@action(MEMBER, may_be_secret=True)
def roll_table(entry: OpenEntry, table: RollTable, part: str = "") -> None:
    """A player can name only a table that is open. With no `part`, it rolls on its first."""
    if tables.roll(entry, table, part=part, edge=entry.edge()).other:
        entry.offer_other_row(table)


@action(SPEAKER, may_be_secret=True)
def tell_table(entry: OpenEntry, text: str, speaker: posts.Speaker = "") -> None:
    """A post for everyone. With no speaker it is out of character, as a quick note is."""
    post = posts.create(entry, text, speaker)
    line = entry.say(speaker or post.speaker, posts.public_text(post), tag=Tag.NOTE, audience=TABLE)
    line.post = post.pk


@action(keeper_of("note"))
def write_note(entry: OpenEntry, note: Note, text: str, version: str) -> None:
    if note.version != version and note.text != text:
        raise EditConflict(note)
    if entry.update(note, text=text):
        entry.say(entry.member, f"edits {note}", tag=Tag.ROUTINE, about=note)

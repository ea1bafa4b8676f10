from itertools import takewhile

from bot.asking import Ask
from bot.commands import whom
from bot.messages import Reply
from bot.registry import Option, command
from campaigns.actions import talk
from campaigns.forms.rolling import TableNoteForm
from campaigns.models import NARRATOR, Entry
from campaigns.refusals import Refused
from campaigns.steps.posts import Speaker
from engine.log.locks import holding
from engine.web.shortcuts import checked
from story.rolls import MAX_ROLLS


@command(
    "Post to the story, as your character",
    Option("text", "Markdown. [[DEX]] or [[2d6]] in it rolls", required=True),
    Option("aside", "Out of character", bool),
    Option("secret", "Only you and the GMs see it", bool),
    Option("speaker", "For GMs: any name, in place of the narrator"),
    whom.CHARACTER,
)
def say(ask: Ask) -> Reply:
    speaker, text = _speaker(ask), checked(TableNoteForm(ask.options))["text"]
    with holding(ask.member.campaign_id):
        post = talk.tell_table(ask.intent, text, speaker)
        # Its rolls are the entries straight after it. They are as secret as it is.
        later = Entry.objects.filter(actor=ask.member, pk__gt=post.pk).order_by("pk")
        rolls = list(takewhile(lambda entry: entry.rolled, later[:MAX_ROLLS]))
    return Reply([row for entry in (post, *rolls) for row in ask.told(entry).rows])


def _speaker(ask: Ask) -> Speaker:
    if sum(bool(ask[option]) for option in ("aside", "speaker", "character")) > 1:
        raise Refused("Give only one of aside, speaker and character.")
    if ask["aside"] or ask["speaker"]:
        return ask["speaker"]
    return NARRATOR if ask.member.is_gm and not ask["character"] else whom.character(ask)

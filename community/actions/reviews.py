"""An organiser's word on a new character. To adjust one, they edit the sheet."""

from campaigns.models import Tag
from campaigns.refusals import Refused
from community import approval, evidence
from community.actions.downtime import ORGANISER
from community.models import Review
from engine.access import keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from notices import inbox
from notices.models import Kind


@action(ORGANISER)
def accept_character(entry: OpenEntry, review: Review, as_seen: str) -> None:
    character = review.character
    if as_seen != evidence.latest_edit(character):
        raise Refused(f"{character}’s player has just changed the sheet. Look again first.")
    entry.delete(review)
    approval.welcome(entry, character)
    if character.owner:
        text, url = f"{character} is accepted", character.get_absolute_url()
        key = f"accepted-{character.pk}"
        inbox.tell([character.owner], Kind.APPROVAL, text, url, key=key, entry=entry)


@action(ORGANISER)
def send_character_back(entry: OpenEntry, review: Review, note: str) -> None:
    if entry.update(review, is_sent_back=True, note=note):
        entry.say(review.character, "is sent back", note, audience=review.audience)


@action(keeper_of("review"))
def ask_for_approval(entry: OpenEntry, review: Review) -> None:
    if entry.update(review, is_sent_back=False):
        text = "is ready for another look"
        entry.say(review.character, text, tag=Tag.ROUTINE, audience=review.audience)

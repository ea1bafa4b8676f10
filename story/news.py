"""Telling people of a new post, a whisper or a mention."""

import re

from django.urls import reverse

from campaigns.models import TABLE, Line, Member, Post
from campaigns.steps import posts
from campaigns.text.searchable import searchable
from engine.log.open_entry import OpenEntry
from notices import inbox
from notices.models import Kind
from sheets.models import Character
from story.awaited import is_played_by_post

KINDS = (Kind.POST, Kind.MENTION, Kind.WHISPER)


def tell_readers(entry: OpenEntry) -> None:
    """A notice does not quote the post, since an edit could not take the copy back."""
    for post in entry.known(Post):
        if post.is_withdrawn:
            inbox.clear(_key(post))
    for post, line in posts.written_in(entry):
        _tell(entry, post, line)


def _tell(entry: OpenEntry, post: Post, line: Line) -> None:
    def tell(members: list[Member], kind: Kind, verb: str, url: str) -> None:
        if members:
            text, audience = f"{post.speaker} {verb}", line.audience
            inbox.tell(members, kind, text, url, key=_key(post), entry=entry, audience=audience)

    seats = entry.campaign.members.filter(active=True).select_related("user")
    readers = [each for each in seats if each.hears(line.audience)]
    if line.audience != TABLE:
        tell(readers, Kind.WHISPER, "has whispered", post.get_absolute_url())
        return
    mentioned = _mentioned(line.words, readers)
    tell(mentioned, Kind.MENTION, "has mentioned you", post.get_absolute_url())
    # At a live table, everyone has seen a quick note in the log.
    if post.voice != Post.Voice.ASIDE or is_played_by_post(entry.campaign):
        story = reverse("story:index", args=[entry.campaign.pk])
        tell([each for each in readers if each not in mentioned], Kind.POST, "has posted", story)


def _mentioned(text: str, readers: list[Member]) -> list[Member]:
    """By “@” and their own name, a character's whole or first name, or “GM”."""
    if "@" not in text:
        return []
    text, characters = searchable(text), Character.objects.living().filter(owner__in=readers)

    def is_mentioned(member: Member) -> bool:
        played = [each.name for each in characters if each.owner_id == member.pk]
        names = [str(member), *played, *(n.split()[0] for n in played), *["GM"] * member.is_gm]
        pattern = "|".join(re.escape(searchable(name)) for name in names)
        return bool(re.search(rf"(?<!\w)@(?:{pattern})(?!\w)", text))

    return list(filter(is_mentioned, readers))


def _key(post: Post) -> str:
    return f"post-{post.pk}"

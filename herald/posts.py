"""Open posts in the channel, under their speakers' names. Edits, withdrawals and Undo follow."""

import re
from uuid import UUID

from accounts.queries import lookup
from campaigns.models import TABLE, Post
from campaigns.steps.posts import public_text
from engine.log.open_entry import OpenEntry
from engine.markdown.talk import as_typed
from herald import outbox, prose, wording
from herald.models import Webhook

# Discord refuses a message from a name like these.
_REFUSED_NAME = re.compile(r"discord|clyde|```|[@#:]|\A(everyone|here)\Z", re.IGNORECASE)


def follow_posts(entry: OpenEntry) -> None:
    changes = [change for change in entry.changes if change.model_class is Post]
    changed = [change.row for change in changes]
    # Revealing a secret post adds a line, and changes no row.
    told = [line.post for line in entry.lines if line.post and line.audience == TABLE]
    if not (
        (changed or told) and (hook := lookup(Webhook, campaign=entry.campaign.pk, stopped=False))
    ):
        return
    is_wanted = hook.story or isinstance(entry.intent, outbox.ChannelIntent)
    for pk in dict.fromkeys(changed + told):
        _follow(hook, pk, is_new=is_wanted and pk in told)


def _follow(hook: Webhook, pk: UUID, *, is_new: bool) -> None:
    """An edit brings no post into a channel that has never had it."""
    known = hook.outbox.filter(key__startswith=f"post {pk} ").count()
    if not (is_new or known):
        return
    post = Post.objects.filter(pk=pk, is_withdrawn=False).first()
    speaker, parts = _as_sent(post) if post and post.audience == TABLE else ("", [])
    for place in range(max(known, len(parts))):
        content = parts[place] if place < len(parts) else ""
        outbox.keep(hook, f"post {pk} {place}", content, speaker=speaker)


def _as_sent(post: Post) -> tuple[str, list[str]]:
    name = " ".join(post.speaker.split())
    if post.voice == Post.Voice.ASIDE:
        name += " (out of character)"
    headings = [f"## {wording.shortened(post.scene)}"] if post.scene else []
    if _REFUSED_NAME.search(name):
        name, headings = "", [*headings, f"**{wording.escape(name)}**"]
    return name, prose.messages(as_typed(public_text(post)), "\n".join(headings))

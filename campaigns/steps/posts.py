"""Writing a post, and keeping its line in the log in step with it."""

from django.core.exceptions import ValidationError

from campaigns.models import (
    GMS,
    MAX_POST,
    NARRATOR,
    Entry,
    Line,
    Member,
    Post,
    Tag,
    Tracked,
    private_to,
)
from campaigns.refusals import Refused
from engine import access
from engine.access import Arguments
from engine.log.ledger import as_python
from engine.log.open_entry import OpenEntry
from engine.markdown import gm_parts, markdown

WITHDRAWN = "(withdrawn)"

# A character, the name of the narrator or of anyone else, or blank for out of character.
Speaker = Tracked | str


def may_speak(member: Member, given: Arguments) -> bool:
    speaker = given.get("speaker")
    if isinstance(speaker, Tracked):
        return access.may_edit(member, speaker)
    return member.is_gm or not speaker


def create(entry: OpenEntry, text: str, speaker: Speaker) -> Post:
    """The caller adds its line."""
    post = Post(author=entry.member, speaker=str(speaker or entry.member), text=checked(text))
    if isinstance(speaker, Tracked):
        post.voice, post.character = Post.Voice.CHARACTER, speaker.pk
    elif speaker:
        post.voice = Post.Voice.NARRATOR if speaker == NARRATOR else Post.Voice.PERSON
    elif not entry.member.is_gm and (played := entry.member.characters.played_tonight()):
        post.speaker, post.character = str(played), played.pk
    return entry.create(post)


def checked(text: str) -> str:
    if len(text) > MAX_POST:
        raise Refused(f"A post can be at most {MAX_POST:,} characters long. Split it in two.")
    try:
        markdown.validate(text)
    except ValidationError as error:
        raise Refused(error.messages[0]) from None
    if text.strip() and not parts(text)[0]:
        raise Refused("All of this is marked for the GMs alone, which leaves nothing to post.")
    return text


def parts(text: str) -> tuple[str, str]:
    """What its audience reads, and the callouts and comments that are for its writer and GMs."""
    kept, comments = gm_parts.take_comments(text)
    return gm_parts.move_callouts(*gm_parts.join(kept, comments))


def writer_and_gms(post: Post, *, by_gm: bool) -> str:
    return GMS if by_gm else private_to(post.author_id)


def public_text(post: Post) -> str:
    """Its Markdown as anyone who hears it may read it. A link's label hides a name."""
    return WITHDRAWN if post.is_withdrawn else markdown.without_links(parts(post.text)[0])


def written_in(entry: OpenEntry) -> list[tuple[Post, Line]]:
    """The entry's new post, if it has one. A line that reveals a post is only a copy."""
    lines = [] if entry.reveals else entry.lines
    return [(entry.read(Post, line.post), line) for line in lines if line.post]


def keep_undone_words(entry: OpenEntry) -> None:
    """Undoing a post takes its words out of its line, so its writer is given them here."""
    for change in entry.changes:
        if change.model_class is Post and change.before and not change.after:
            post = Post(**as_python(Post, change.before))
            by_gm = Line.objects.filter(post=change.row, entry__by_gm=True).exists()
            audience = writer_and_gms(post, by_gm=by_gm)
            entry.say("", "It read", post.text, tag=Tag.UNDO, audience=audience)


def reword_lines(entry: OpenEntry) -> None:
    """After a post is edited, withdrawn or undone, or any of those is taken back."""
    for change in entry.changes:
        is_new = not (change.before or entry.undoes)
        if change.model_class is not Post or is_new or change.altered == {"scene"}:
            continue
        post = entry.read(Post, change.row) if change.after else None
        for line in Line.objects.filter(post=change.row).select_related("entry"):
            _reword(line, public_text(post) if post else WITHDRAWN)
        edited_at = entry.record.at if post and (post.is_edited or post.is_withdrawn) else None
        Entry.objects.filter(lines__post=change.row).update(edited_at=edited_at)


def _reword(line: Line, words: str) -> None:
    setattr(line, "detail" if line.tag == Tag.WHISPER else "text", words)
    line.attach_to(line.entry)
    line.save(update_fields=["text", "detail", "searched"])

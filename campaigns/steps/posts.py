"""Writing a post, and keeping its line in the log in step with it."""

from django.core.exceptions import ValidationError

from campaigns.models import MAX_POST, NARRATOR, Entry, Line, Member, Post, Tag, Tracked
from campaigns.refusals import Refused
from engine import access
from engine.access import Arguments
from engine.log.open_entry import OpenEntry
from engine.markdown import markdown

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
    return entry.create(post)


def checked(text: str) -> str:
    if len(text) > MAX_POST:
        raise Refused(f"A post can be at most {MAX_POST:,} characters long. Split it in two.")
    try:
        markdown.validate(text)
    except ValidationError as error:
        raise Refused(error.messages[0]) from None
    return text


def public_text(post: Post) -> str:
    """Its Markdown as anyone who hears it may read it. A link's label hides a name."""
    return WITHDRAWN if post.is_withdrawn else markdown.without_links(post.text)


def written_in(entry: OpenEntry) -> list[tuple[Post, Line]]:
    """The entry's new post, if it has one. A line that reveals a post is only a copy."""
    lines = [] if entry.reveals else entry.lines
    return [(entry.read(Post, line.post), line) for line in lines if line.post]


def reword_lines(entry: OpenEntry) -> None:
    """After a post is edited or withdrawn, or either is undone."""
    for change in entry.changes:
        if change.model_class is Post and change.before and change.after:
            post = entry.read(Post, change.row)
            for line in post.lines.select_related("entry"):
                _reword(line, post)
            edited_at = entry.record.at if post.is_edited or post.is_withdrawn else None
            Entry.objects.filter(lines__post=post.pk).update(edited_at=edited_at)


def _reword(line: Line, post: Post) -> None:
    setattr(line, "detail" if line.tag == Tag.WHISPER else "text", public_text(post))
    line.attach_to(line.entry)
    line.save(update_fields=["text", "detail", "searched"])

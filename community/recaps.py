"""The recap that a game's table saw goes to the home as the game ends."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils.text import Truncator

from archive import recap, timeline
from archive.beats import Beat
from archive.chapters import Stretch
from archive.models import GameSession, SessionNote
from campaigns.models import Campaign, Member
from campaigns.text.searchable import searchable
from community.models import Game, Recap, SignUp
from community.models.town import MAX_BEAT, MAX_BEATS
from engine.log.open_entry import OpenEntry
from engine.markdown import markdown
from world.models.page import MAX_TEXT


def file_on_ending(entry: OpenEntry) -> None:
    """A follower of the home's entries."""
    for change in entry.changes if entry.campaign.is_home else ():
        is_edit = change.model_class is Game and change.before and "state" in change.altered
        if is_edit and (change.after or {}).get("state") == Game.State.ENDED:
            _file(entry, entry.read(Game, change.row))


def matching(viewer: Member, words: list[str]) -> Iterator[tuple[str, str, str]]:
    """For search."""
    if not viewer.campaign.is_home:
        return
    recaps = Recap.objects.filter(campaign=viewer.campaign).defer("highlights", "searched")
    for word in words:
        recaps = recaps.filter(searched__contains=word)
    for each in recaps:
        yield each.get_absolute_url(), f"Recap: {each}", each.words


def _file(entry: OpenEntry, game: Game) -> None:
    played = Campaign.objects.filter(pk=game.pk).first()
    if not (played and game.set_out_at):
        return
    # A spectator sees only what the whole table did, so no secret and no whisper comes home.
    table = Member.spectator(played)
    whole = Stretch(table, game.set_out_at, None)
    (outline,) = timeline.of(table, [whole])
    stories = [recap.of(each) for each in _by_session(whole)]
    beats = [beat for story in stories for beat in story.beats]
    write_ups = SessionNote.objects.filter(campaign=played, author_name="").exclude(text="")
    written = "\n\n".join(note.text for note in write_ups.order_by("session__starts"))
    went = game.sign_ups.filter(status=SignUp.Status.WENT)
    filed = Recap(
        game=game.pk,
        title=game.name,
        gm_name=str(game.gm or ""),
        cast=Truncator(", ".join(map(str, went))).chars(2000),
        at=entry.record.at,
        is_cut_short=len(beats) > MAX_BEATS or any(each.is_cut_short for each in stories),
        highlights=[_stored(beat) | {"detail": ""} for beat in outline.highlights],
        write_up=Truncator(markdown.without_links(written)).chars(MAX_TEXT),
        beats=[_stored(beat) for beat in beats[:MAX_BEATS]],
    )
    filed.searched = searchable(f"{filed} {filed.words}")[: 10 * MAX_TEXT]
    entry.create(filed)


def _by_session(whole: Stretch) -> list[Stretch]:
    """Each session has a recap's worth of room, as it had for the table."""
    later = GameSession.objects.filter(campaign=whole.viewer.campaign, starts__gt=whole.starts)
    cuts = list(later.order_by("starts").values_list("starts", flat=True))
    ends = [*(each - timedelta(microseconds=1) for each in cuts), None]
    return [Stretch(whole.viewer, *span) for span in zip([whole.starts, *cuts], ends, strict=True)]


def _stored(beat: Beat) -> dict[str, str]:
    detail = " ".join(filter(None, [beat.detail, beat.narration and f"“{beat.narration}”"]))
    text, detail = (Truncator(each).chars(MAX_BEAT) for each in (beat.headline, detail))
    return {"tag": beat.mark, "text": text, "detail": detail}

from campaigns.models import Post
from encounters.regions.sheet import OWN_TURN, fight_of
from engine.live.regions import Context, RegionRequest, gms, region
from engine.live.revisions import Rows
from sheets.models import Character
from sheets.regions.party import CHARACTERS
from story.awaited import Seats, is_played_by_post
from story.models import Ask, Deadline
from story.publishing import AS_TOLD, NOTHING_MORE, STAND_UP


@region(
    "story/awaited.html#loader",
    *(Rows(model) for model in (Post, Ask, Deadline)),
    can_see=gms,
    shared=True,
    slot="awaited",
)
def awaited_by_post(request: RegionRequest) -> Context | None:
    """The list itself is fetched, since its times are in the viewer's own zone."""
    return {} if is_played_by_post(request.member.campaign) else None


@region("story/composer.html#prompts", CHARACTERS)
def story_prompts(request: RegionRequest) -> Context:
    return {"characters": _played(request)}


@region("story/composer.html#turns", CHARACTERS)
def story_turns(request: RegionRequest) -> Context:
    return {"characters": _played(request)}


@region("story/composer.html#turn", *OWN_TURN, of=Character)
def turn_with_post(request: RegionRequest, character: Character) -> Context | None:
    context = fight_of(request, character)
    keys = {"as_told": AS_TOLD, "stand_up": STAND_UP, "nothing_more": NOTHING_MORE}
    return context and context | keys


@region("story/awaited.html#asked", Rows(Ask), slot="prompts", needs=Ask)
def asked_to_answer(request: RegionRequest) -> Context | None:
    ask = Ask.objects.filter(player=request.member).select_related("post").first()
    return {"post": ask.post} if ask and not request.member.campaign.finished else None


@region("story/awaited.html#away")
def away_players(request: RegionRequest) -> Context:
    seats = request.load(Seats)
    return {"away": [(s, seats.playing_for(s.pk)) for s in seats.all.values() if s.is_away]}


def _played(request: RegionRequest) -> list[Character]:
    """The viewer's own characters, and those of absent players whom they play for."""
    viewer, seats = request.member, request.load(Seats)

    def is_theirs(character: Character) -> bool:
        player = seats.playing_for(character.owner_id)
        return viewer.pk == character.owner_id or (player == viewer if player else viewer.is_gm)

    return list(filter(is_theirs, Character.objects.party(viewer.campaign_id)))

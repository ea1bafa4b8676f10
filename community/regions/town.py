"""What a home adds to sheets, pages and the archive. A plain campaign has none of these."""

from campaigns.models import Member
from community import approval
from community.actions.offers import can_be_offered
from community.models import Downtime, Game, OfferedPage, Recap, Review
from engine import access
from engine.live.regions import Context, RegionRequest, region
from engine.live.revisions import Rows
from sheets.models import Character
from world.models import Page
from world.regions.loot import may_play

OWN = (Rows(Character, own=True, counters=()), Rows(Review, own=True))


def townsfolk(viewer: Member) -> bool:
    return viewer.campaign.is_home and not viewer.is_spectator


def _is_theirs(request: RegionRequest, character: Character) -> bool:
    """Downtime and an organiser's note are not for a friend who plays for someone absent."""
    return may_play(request, character) and access.owns(request.member, character)


def game_gms(viewer: Member) -> bool:
    return viewer.is_gm and bool(viewer.campaign.home_id)


@region(
    "community/town.html",
    *OWN,
    Rows(Downtime, own=True),
    of=Character,
    can_see=townsfolk,
    slot="scene",
)
def in_town(request: RegionRequest, character: Character) -> Context | None:
    if not _is_theirs(request, character) or character.fighting_in:
        return None
    days = Downtime.objects.filter(character=character).values_list("days", flat=True).first()
    is_waiting = Review.objects.filter(character=character).exists()
    return {"character": character, "days": days or 0, "is_waiting": is_waiting}


@region("community/town.html#review", *OWN, of=Character, can_see=townsfolk, slot="prompts")
def under_review(request: RegionRequest, character: Character) -> Context | None:
    review = _is_theirs(request, character) and Review.objects.filter(character=character).first()
    return {"character": character, "review": review} if review else None


@region(
    "community/town.html#new", Rows(Character, counters=()), can_see=townsfolk, slot="new-character"
)
def roster_rules(request: RegionRequest) -> Context | None:
    member, rules = request.member, request.member.campaign.house_rules
    if member.is_gm or not (rules.needs_approval or rules.characters_each):
        return None
    return {"rules": rules, "kept": approval.count_kept(member.campaign, member.user_id)}


@region(
    "community/offers.html",
    Rows(OfferedPage),
    Rows(Page),
    of=Page,
    can_see=townsfolk,
    slot="page-extras",
)
def page_on_offer(request: RegionRequest, page: Page) -> Context | None:
    offer = access.may_edit(request.member, page) and OfferedPage.objects.filter(page=page).first()
    return {"offer": offer} if offer else None


@region(
    "community/offers.html#button",
    Rows(Page),
    of=Page,
    can_see=game_gms,
    shared=True,
    slot="page-extras",
)
def offer_button(request: RegionRequest, page: Page) -> Context | None:
    return {"page": page} if can_be_offered(page) else None


@region("community/timeline.html#of_game", Rows(Recap), of=Game, shared=True, slot="game-page")
def recap_of_game(request: RegionRequest, game: Game) -> Context | None:
    recap = Recap.objects.filter(campaign=game.campaign_id, game=game.pk).first()
    return {"recap": recap} if recap else None


@region(
    "community/timeline.html#latest",
    Rows(Recap),
    can_see=townsfolk,
    shared=True,
    slot="archive-games",
)
def latest_recaps(request: RegionRequest) -> Context:
    return {
        "recaps": Recap.objects.filter(campaign=request.member.campaign).only("title", "cast")[:3]
    }

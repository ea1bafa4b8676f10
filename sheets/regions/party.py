"""The party, as the GM screen and the campaign's page show it."""

from itertools import groupby

from django.db.models import Q

from campaigns.models import Entry, Line, Tag
from engine import access
from engine.live.regions import Context, RegionRequest, gms, region
from engine.live.revisions import Rows
from sheets import prefetch
from sheets.models import Call, Character, Companion, Item, Stash, StashedItem, Stigma
from sheets.steps import edits

CHARACTERS = Rows(Character, counters=())
STASH = (Rows(Stash), Rows(StashedItem))

FULL_PARTY = 5
SIGNS_OF_PLAY = (
    *(Tag.PASS, Tag.FAIL, Tag.CRITICAL, Tag.CRITICAL_FAILURE),
    *(Tag.FIGHT_START, Tag.DAY, Tag.SESSION),
)


@region("sheets/party/cards.html", CHARACTERS, can_see=gms, shared=True)
def party_cards(request: RegionRequest) -> Context:
    living = request.load(prefetch.living)
    party = [character for character in living if not character.benched]
    # Loaded together, so that the cards inside take no queries of their own.
    request.keep(prefetch.for_cards(request.member.campaign, *party))
    return {"party": party, "benched": len(living) - len(party)}


@region("sheets/party/card.html", Rows(Character, own=True), of=Character, can_see=gms, shared=True)
def card(request: RegionRequest, character: Character) -> Context:
    return {"character": character}


@region(
    "sheets/party/card.html#marks",
    Rows(Character, own=True, counters=["effects"]),
    *(Rows(model, own=True) for model in (Stigma, Companion, Item)),
    of=Character,
    can_see=gms,
    shared=True,
)
def card_marks(request: RegionRequest, character: Character) -> Context:
    prefetch.for_card(request.member.campaign, character)
    return {"character": character}


@region("sheets/party/roster.html", Rows(Character, counters=["hp"]), slot="campaign-party")
def roster(request: RegionRequest) -> Context:
    member = request.member
    everyone = Character.objects.filter(campaign=member.campaign).select_related("owner__user")
    if member.campaign.is_home:
        # Its own roster has the hundreds of others.
        everyone = everyone.filter(Q(owner=member) | Q(benched=False) | Q(deleted=True))
    return {
        "characters": [each for each in everyone if not each.deleted],
        "deleted": [each for each in everyone if each.deleted and access.may_edit(member, each)],
    }


@region("sheets/party/calls.html", Rows(Call), CHARACTERS, can_see=gms, shared=True)
def waiting_tests(request: RegionRequest) -> Context | None:
    campaign = request.member.campaign
    calls = Call.objects.waiting(Call.Kind.TEST).filter(campaign=campaign)
    batches = groupby(calls.select_related("character"), key=lambda call: call.batch)
    return None if campaign.finished else {"batches": [list(batch) for _, batch in batches]}


@region("sheets/party/first_steps.html", Rows(Call), CHARACTERS, can_see=gms, shared=True)
def first_steps(request: RegionRequest) -> Context | None:
    """A new GM's checklist, shown until they call for a roll or have a full party."""
    campaign, living = request.member.campaign, request.load(prefetch.living)
    is_over = campaign.finished or Call.objects.filter(campaign=campaign).exists()
    return None if is_over or len(living) >= FULL_PARTY else {}


@region("sheets/party/first_steps.html#panel", Rows(Entry), CHARACTERS, can_see=gms, shared=True)
def welcome(request: RegionRequest) -> Context | None:
    """It also goes once the log shows play. It is inside `first_steps` so that a campaign which is
    past that does not ask again after every entry."""
    campaign = request.member.campaign
    if Line.objects.filter(campaign=campaign, tag__in=SIGNS_OF_PLAY).exists():
        return None
    return {
        "players": campaign.members.filter(active=True, is_gm=False).count(),
        "characters": len(request.load(prefetch.living)),
    }


@region("sheets/stash.html", *STASH, shared=True, slot="campaign-things")
def stash(request: RegionRequest) -> Context:
    return stash_context(request)


def stash_context(request: RegionRequest) -> Context:
    campaign = request.member.campaign
    things = StashedItem.objects.filter(campaign=campaign)
    may_add = edits.may_edit(request.member)
    return {"stash": Stash.objects.get(campaign=campaign), "things": things, "may_add": may_add}


@region("sheets/party/my_sheet.html", CHARACTERS, slot="bar-links")
def my_sheet_link(request: RegionRequest) -> Context | None:
    member = request.member
    return {} if not member.is_gm or member.characters.living().exists() else None


@region("sheets/dice_box.html", shared=True, slot="log-tools")
def dice_box(request: RegionRequest) -> Context:
    return {}

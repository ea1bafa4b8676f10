"""The live regions of a campaign's settings and people."""

from campaigns.models import RollTable
from campaigns.text.names import by_name
from engine.live.regions import Context, RegionRequest, members_and_room, region
from engine.live.revisions import Rows
from rules import usage
from rules.corruption import SOURCES
from rules.distance import Band
from rules.hindrances import Hindrance
from rules.journeys import Ground


@region("layout/campaign.html#name", can_see=members_and_room, shared=True)
def campaign_name(request: RegionRequest) -> Context:
    return {}


@region("layout/campaign.html#finished", shared=True)
def finished_mark(request: RegionRequest) -> Context:
    return {}


@region("campaigns/log/panel.html#tools", Rows(RollTable, counters=()), shared=True)
def log_tools(request: RegionRequest) -> Context:
    opened = RollTable.objects.filter(campaign=request.member.campaign, is_open=True)
    return {"has_tables": request.member.is_gm or opened.exists()}


@region("campaigns/log/panel.html#options", shared=True)
def log_options(request: RegionRequest) -> Context:
    return {}


@region("campaigns/log/panel.html#controls", slot="log-controls")
def log_controls(request: RegionRequest) -> Context:
    """What decides which old entries show, and their buttons. A page reloads its log when this
    slot changes."""
    member, rules = request.member, request.member.campaign.house_rules
    return {"state": (member.campaign.finished, rules.players_undo_rolls, len(member.inherited))}


@region("campaigns/people.html")
def people(request: RegionRequest) -> Context:
    campaign = request.member.campaign
    members = campaign.members
    seats = members.filter(active=True).select_related("user")
    return {
        "seats": sorted(by_name(seats), key=lambda seat: not seat.is_gm),
        "former_seats": by_name(members.vacant()) if request.member.is_gm else [],
        "is_home": campaign.is_home,
        "is_game": campaign.home_id is not None,
        "role": "organiser" if campaign.is_home else "GM",
    }


@region("campaigns/rules.html#rules", Rows(RollTable), shared=True)
def rules(request: RegionRequest) -> Context:
    campaign = request.member.campaign
    house = campaign.house_rules
    sizes = reversed(usage.chain(ud10=house.ud10))
    return {
        "house": house,
        "chain": [(size, usage.expected_uses(size, ud10=house.ud10)) for size in sizes],
        "hindrances": list(Hindrance),
        "bands": list(Band),
        "grounds": list(Ground),
        "sources": SOURCES,
        "tables": RollTable.objects.filter(campaign=campaign).exclude(role="").defer("rows"),
    }

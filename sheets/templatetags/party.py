from itertools import groupby
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from accounts.models import User
from campaigns import access
from campaigns.addresses import reverse
from campaigns.models import Member
from campaigns.prepared import of_campaign
from rules.corruption import Corruption
from sheets import sheet
from sheets.models import Body, Call, Character, Stash, StashedItem

register = template.Library()
register.filter(sheet.card_fingerprint)

MOST_PIPS = 24


@register.inclusion_tag("sheets/party/cards.html")
def party_cards(member: Member) -> dict[str, Any]:
    living = list(Character.objects.living().filter(campaign_id=member.campaign_id))
    party = sheet.load_cards([character for character in living if not character.benched], member)
    return {"member": member, "party": party, "benched": len(living) - len(party)}


@register.inclusion_tag("sheets/party/roster.html")
def roster(member: Member) -> dict[str, Any]:
    everyone = Character.objects.filter(campaign_id=member.campaign_id)
    everyone = everyone.select_related("owner__user")
    return {
        "member": member,
        "characters": [each for each in everyone if not each.deleted],
        "deleted": [each for each in everyone if each.deleted and access.may_edit(member, each)],
    }


@register.inclusion_tag("sheets/party/calls.html")
def waiting_tests(gm: Member) -> dict[str, Any]:
    calls = Call.objects.waiting(Call.Kind.TEST).filter(campaign_id=gm.campaign_id)
    batches = groupby(calls.select_related("character"), key=lambda call: call.batch)
    return {"member": gm, "batches": [list(batch) for _, batch in batches]}


@register.inclusion_tag("sheets/stash.html")
def stash(member: Member, character: Character | None = None) -> dict[str, Any]:
    """Beside a sheet, things and coins move between it and the stash."""
    return {
        "member": member,
        "character": character,
        "stash": of_campaign(Stash, member.campaign_id)[0],
        "things": of_campaign(StashedItem, member.campaign_id),
    }


@register.simple_tag
def sheets_of(user: User) -> list[Character]:
    mine = Character.objects.living().filter(
        owner__user=user, owner__active=True, campaign__deleted=False
    )
    return list(mine.select_related("campaign").order_by("campaign__name", "position"))


@register.simple_tag
def living_characters(member: Member) -> list[Character]:
    return list(Character.objects.living().filter(campaign_id=member.campaign_id).only("name"))


@register.filter
def has_a_character(member: Member) -> bool:
    return member.characters.living().exists()


@register.simple_tag
def body_url(body: Body, name: str, *args: object) -> str:
    return reverse(f"{body.url_prefix}:{name}", body.pk, *args)


@register.simple_tag
def pips(corruption: Corruption) -> SafeString:
    """The track: whole for permanent, half for temporary, and empty up to the threshold."""
    kinds = (
        "permanent" if n < corruption.permanent else "temporary" if n < corruption.total else "free"
        for n in range(min(MOST_PIPS, max(corruption.threshold, corruption.total)))
    )
    marks = format_html_join("", '<i class="pip pip--{}"></i>', ((kind,) for kind in kinds))
    return format_html('<span class="pips" aria-hidden="true">{}</span>', marks)

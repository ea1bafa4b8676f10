"""The cards that a sheet opens: an item, a stigma, a fall and a new Level."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.models import Line, Member, Tag
from engine import access
from engine.web.shortcuts import chosen_adjustment
from sheets import prefetch
from sheets.models import Character, Item, Stigma
from sheets.sheet import Sheet


@require_GET
def item(request: HttpRequest, item_id: UUID) -> HttpResponse:
    member, item = access.visible(request, Item, item_id)
    character = item.character
    prefetch.for_sheet(member.campaign, character)
    sheet = Sheet(character, member, chosen_adjustment(request.GET))
    context = {"member": member, "sheet": sheet, "item": item, "test": sheet.test_for(item)}
    return render(request, "sheets/item_card.html", context)


@require_GET
def stigma(request: HttpRequest, stigma_id: UUID) -> HttpResponse:
    member, stigma = access.visible(request, Stigma, stigma_id)
    context = _about(stigma.character, member) | {
        "stigma": stigma,
        "is_new": "new" in request.GET,
        **_how_it_came(stigma, member),
    }
    return render(request, "sheets/moments/stigma.html", context)


@require_GET
def moment(request: HttpRequest, character_id: UUID, template: str) -> HttpResponse:
    member, character = access.visible(request, Character, character_id)
    return render(request, template, _about(character, member))


def _about(character: Character, viewer: Member) -> dict[str, object]:
    return {
        "member": viewer,
        "character": character,
        "is_mine": character.owner_id == viewer.pk,
        "editable": access.may_edit(viewer, character) and not viewer.campaign.finished,
    }


def _how_it_came(stigma: Stigma, viewer: Member) -> dict[str, object]:
    """The die that picked it, and the line before, if that says that the threshold was reached."""
    lines = Line.objects.seen_by(viewer).filter(
        campaign=viewer.campaign, character=stigma.character_id
    )
    if not (gained := lines.filter(tag__in=[Tag.STIGMA, Tag.TARRING], stress=stigma.name).last()):
        return {}
    before = lines.filter(entry=gained.entry_id, pk__lt=gained.pk).last()
    return {
        "rolled": next((die for die in gained.dice if die["kept"]), None),
        "cause": before if before and before.tag == Tag.CORRUPTION else None,
    }

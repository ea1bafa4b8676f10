"""The cards that a sheet opens: an item, a stigma, a fall, a death and a new Level."""

from contextlib import suppress
from uuid import UUID, uuid5

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.models import Line, Member, Tag
from engine import access
from engine.log.locks import writing
from engine.web.shortcuts import chosen_adjustment
from sheets import prefetch
from sheets.growth import Growth
from sheets.models import Character, Item, Stigma
from sheets.sheet import Sheet

MAX_DISMISSED = 30


@require_GET
def item(request: HttpRequest, item_id: UUID) -> HttpResponse:
    member, item = access.visible(request, Item, item_id)
    character = item.character
    prefetch.for_sheet(member.campaign, character)
    sheet = Sheet(character, member, chosen_adjustment(request.GET))
    context = {"member": member, "sheet": sheet, "item": item, "test": sheet.test_for(item)}
    return render(request, "sheets/item_card.html", context)


@require_http_methods(["GET", "POST"])
def stigma(request: HttpRequest, stigma_id: UUID) -> HttpResponse:
    member, stigma = access.visible(request, Stigma, stigma_id)
    context = _about(stigma.character, member) | {
        "stigma": stigma,
        "is_new": "new" in request.GET,
        "by_hand": stigma.character.may_be_edited_by(member),
        **_how_it_came(stigma, member),
    }
    return _card(request, member, "sheets/moments/stigma.html", context, stigma.pk)


@require_http_methods(["GET", "POST"])
def fallen(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.visible(request, Character, character_id)
    name, tag = ("death", Tag.DEATH) if character.is_dead else ("out_of_action", Tag.OUT_OF_ACTION)
    line, context = _latest(character, member, tag), _about(character, member)
    return _card(request, member, f"sheets/moments/{name}.html", context, line and _key(line))


@require_http_methods(["GET", "POST"])
def risen(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.visible(request, Character, character_id)
    prefetch.for_sheet(member.campaign, character)
    line = _latest(character, member, Tag.LEVEL)
    # This Level may have been gained in another campaign's log.
    if line and not line.text.endswith(f"Level {character.level}"):
        line = None
    key = _key(line) if line else uuid5(character.pk, f"Level {character.level}")
    context = _about(character, member) | {"growth": Growth.of(character), "line": line}
    return _card(request, member, "sheets/moments/level.html", context, key)


def _card(
    request: HttpRequest, viewer: Member, template: str, context: dict[str, object], key: object
) -> HttpResponse:
    """`key` names the moment. A page posts it back when the card is put aside, and from then on
    a page that asks for the card as news gets nothing."""
    if request.method == "POST":
        with suppress(ValueError):
            dismiss(viewer, str(UUID(request.POST.get("card", ""))))
        return HttpResponse(status=204)
    if "new" in request.GET and str(key) in viewer.dismissed_cards:
        return HttpResponse(status=204)
    response = render(request, template, context)
    response["Polarhack-Card"] = str(key or "")
    return response


def dismiss(viewer: Member, key: str) -> None:
    with writing():
        seat = Member.objects.select_for_update(no_key=True).get(pk=viewer.pk)
        if key not in seat.dismissed_cards:
            seat.dismissed_cards = [*seat.dismissed_cards, key][-MAX_DISMISSED:]
            seat.save(update_fields=["dismissed_cards"])


def _latest(character: Character, viewer: Member, tag: Tag) -> Line | None:
    lines = Line.objects.seen_by(viewer).filter(campaign=viewer.campaign, character=character.pk)
    return lines.filter(tag=tag, entry__undone_by=None).select_related("entry").last()


def _key(line: Line) -> UUID:
    """One entry can fell or level several characters."""
    return uuid5(line.entry.public_id, f"{line.character} {line.tag}")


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

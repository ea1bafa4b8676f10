"""The parts of one character's sheet."""

from engine.live.regions import Context, RegionRequest, region
from engine.live.revisions import Rows
from engine.web.shortcuts import CHANCE_OPTIONS, chosen_adjustment
from sheets import prefetch
from sheets.models import Call, Character, CharacterNote, Companion, Item, Stigma
from sheets.regions.party import CHARACTERS, STASH, stash_context
from sheets.sheet import Sheet

ITEMS, STIGMAS = Rows(Item, own=True), Rows(Stigma, own=True)


def own(*counters: str) -> Rows:
    """The character's own row, with those of its counters that a region shows."""
    return Rows(Character, own=True, counters=counters)


# For whatever shows a chance or a hindrance.
AFFECTED = own("effects")


def sheet_context(request: RegionRequest, character: Character) -> Context | None:
    if not character.deleted:
        request.load(prefetch.for_sheet, character)
    return _without_prefetch(request, character)


def _without_prefetch(request: RegionRequest, character: Character) -> Context | None:
    sheet = request.once(Sheet, character, request.member, chosen_adjustment(request.choices))
    return None if character.deleted else {"character": character, "sheet": sheet}


@region(
    "sheets/sheet/identity.html",
    own("armor_spent", "effects"),
    ITEMS,
    of=Character,
    is_subject=True,
)
def identity(request: RegionRequest, character: Character) -> Context:
    return sheet_context(request, character) or {"character": character}


@region(
    "sheets/sheet/vitals.html",
    own("hp", "temporary", "permanent", "armed", "effects"),
    of=Character,
)
def vitals(request: RegionRequest, character: Character) -> Context | None:
    return _without_prefetch(request, character)


@region("sheets/sheet/vitals.html#stigmas", own(), STIGMAS, of=Character, shared=True)
def own_stigmas(request: RegionRequest, character: Character) -> Context | None:
    return sheet_context(request, character)


@region("sheets/sheet/abilities.html", AFFECTED, STIGMAS, of=Character, choices=CHANCE_OPTIONS)
def abilities(request: RegionRequest, character: Character) -> Context | None:
    return sheet_context(request, character)


@region(
    "sheets/sheet/calls.html",
    AFFECTED,
    STIGMAS,
    Rows(Call, own=True),
    of=Character,
    choices=CHANCE_OPTIONS,
    slot="prompts",
    needs=Call,
)
def called_tests(request: RegionRequest, character: Character) -> Context | None:
    return sheet_context(request, character)


@region("sheets/sheet/out_of_action.html", own(), of=Character)
def out_of_action(request: RegionRequest, character: Character) -> Context | None:
    return sheet_context(request, character) if character.hp == 0 or character.retired else None


@region("sheets/sheet/ailments.html", AFFECTED, STIGMAS, of=Character)
def ailments(request: RegionRequest, character: Character) -> Context | None:
    return sheet_context(request, character)


@region("sheets/sheet/menu.html", CHARACTERS, of=Character)
def sheet_menu(request: RegionRequest, character: Character) -> Context | None:
    context = sheet_context(request, character)
    others = request.member.characters.living().exclude(pk=character.pk)
    return context and context | {
        "others": others,
        "may_level": character.may_be_levelled_by(request.member),
    }


@region("sheets/sheet/abilities.html#mirror", own(), of=Character)
def options_mirror(request: RegionRequest, character: Character) -> Context | None:
    return sheet_context(request, character)


@region("sheets/sheet/supplies.html", own(), ITEMS, of=Character)
def supplies(request: RegionRequest, character: Character) -> Context | None:
    return sheet_context(request, character)


@region("sheets/sheet/powers.html", AFFECTED, ITEMS, STIGMAS, of=Character, choices=CHANCE_OPTIONS)
def powers(request: RegionRequest, character: Character) -> Context | None:
    return sheet_context(request, character)


@region("sheets/sheet/companions.html", AFFECTED, Rows(Companion, own=True), of=Character)
def companions(request: RegionRequest, character: Character) -> Context | None:
    return sheet_context(request, character)


@region(
    "sheets/sheet/gear.html",
    own("coins", "effects"),
    ITEMS,
    STIGMAS,
    of=Character,
    choices=CHANCE_OPTIONS,
)
def gear(request: RegionRequest, character: Character) -> Context | None:
    return sheet_context(request, character)


@region("sheets/stash.html", own(), *STASH, of=Character)
def stash_beside(request: RegionRequest, character: Character) -> Context | None:
    """Beside a sheet, things and coins move between it and the stash."""
    context = sheet_context(request, character)
    return context | stash_context(request) if context and context["sheet"].editable else None


@region("sheets/sheet/notes.html", own(), Rows(CharacterNote, own=True), of=Character)
def character_notes(request: RegionRequest, character: Character) -> Context | None:
    return sheet_context(request, character)

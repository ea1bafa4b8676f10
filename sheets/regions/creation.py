"""The parts of New character that others can change. Their choices are the form's own fields."""

from engine.live.regions import Context, RegionRequest, region
from engine.live.revisions import Rows
from sheets.forms.creation import CreationForm
from sheets.models import CharacterClass, RolledScores


@region("sheets/new/abilities.html#totals", Rows(RolledScores))
def totals(request: RegionRequest) -> Context:
    return {"rolled": RolledScores.objects.filter(member=request.member).first()}


@region(
    "sheets/new/class.html#classes", Rows(CharacterClass), shared=True, choices=["character_class"]
)
def classes(request: RegionRequest) -> Context:
    return {"form": CreationForm(request.choices or None, request.member)}

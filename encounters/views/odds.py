import hashlib
from uuid import UUID

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from accounts.heavy import Work, heavy
from encounters import snapshots
from encounters.models import Encounter
from engine import access
from rules import odds


@heavy(Work.ODDS)
@require_GET
def show(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    """As a dialog, or with `?inline` as the part of a prepared encounter."""
    _, encounter = access.as_gm(request, Encounter, encounter_id)
    snapshot, found = snapshots.of(encounter), None
    has_foes = any(not each.with_party for each in snapshot.fight.fighters)
    if has_foes and any(each.corruption for each in snapshot.conditions.values()):
        key = f"odds:{hashlib.sha256(repr(snapshot).encode()).hexdigest()}"
        found = cache.get_or_set(key, lambda: odds.of(snapshot))
    template = "encounters/odds.html" + "#odds" * ("inline" in request.GET)
    return render(request, template, {"title": f"The odds of {encounter.noun}", "odds": found})

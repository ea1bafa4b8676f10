"""Downloading a list or a table."""

from collections.abc import Iterable
from typing import TypeVar
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from accounts.heavy import Work, heavy
from campaigns.models import RollTable
from campaigns.text.names import by_name
from encounters.models import Creature
from engine import access
from engine.web.shortcuts import download
from library import writing
from library.names import distinct
from sheets.models import Equipment

Listed = TypeVar("Listed", Equipment, Creature)


@heavy(Work.DOWNLOAD)
@require_GET
def download_equipment(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    things = Equipment.objects.filter(campaign=access.gm(request, campaign_id).campaign)
    return _csv("equipment", writing.equipment_csv(_told_apart(things.order_by("pk"))))


@heavy(Work.DOWNLOAD)
@require_GET
def download_bestiary(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    creatures = Creature.objects.filter(campaign=access.gm(request, campaign_id).campaign)
    return _csv("bestiary", writing.bestiary_csv(_told_apart(creatures.order_by("pk"))))


@heavy(Work.DOWNLOAD)
@require_GET
def download_table(request: HttpRequest, table_id: UUID) -> HttpResponse:
    _, table = access.as_gm(request, RollTable, table_id)
    return _csv(table.name, writing.table_csv(table.table))


def _told_apart(in_order_of_key: Iterable[Listed]) -> list[Listed]:
    """Number rows of the same name as an upload does, so that it matches each one again."""
    rows = list(in_order_of_key)
    for row, name in zip(rows, distinct([row.name for row in rows]), strict=True):
        row.name = name
    return by_name(rows)


def _csv(name: str, content: bytes) -> HttpResponse:
    return download(f"{name}.csv", content, "text/csv; charset=utf-8")

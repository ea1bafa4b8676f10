"""Fetching what hangs from characters, in a fixed number of queries."""

from typing import Any
from uuid import UUID

from django.db.models import Model, QuerySet

from campaigns.models import Member
from campaigns.prepared import attach, prepared
from sheets.models import Character, Companion, Stigma


def load_all_but_items(characters: list[Character], viewer: Member) -> tuple[UUID, ...]:
    ids = tuple(character.pk for character in characters)
    companions = [each for each in of(Companion, ids) if not each.dismissed]
    attach(characters, "companions", companions)
    attach(characters, "stigmas", of(Stigma, ids))
    for body in (*characters, *companions):
        body.campaign = viewer.campaign
    return ids


@prepared
def of(model: type[Model], character_ids: tuple[UUID, ...]) -> QuerySet[Any]:
    return model._default_manager.filter(character__id__in=character_ids)

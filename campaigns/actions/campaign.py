"""A campaign's life and settings."""

from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from django.apps import apps

from accounts.models import User
from campaigns.forms.campaign import HouseRulesForm
from campaigns.models import Campaign, LibraryRow, Member, Tag, Tracked
from campaigns.models.campaign import new_invite
from campaigns.refusals import Refused
from engine import quotas
from engine.access import GM
from engine.log import bulk
from engine.log.action import action
from engine.log.intent import Intent
from engine.log.locks import writing
from engine.log.open_entry import OpenEntry


def found(
    user: User,
    name: str,
    key: UUID | None = None,
    at: datetime | None = None,
    home: Campaign | None = None,
) -> Member:
    """Start a campaign with `user` as its GM. A repeated key gives the first one's seat."""
    key = key or uuid4()
    with writing():
        # There is no campaign to lock yet, and a double click must still found only one.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        if seat := user.seats.filter(entries__key=key).first():
            return seat
        quotas.check_room_for_a_campaign(user)
        rules = home.changed_rules if home else {}
        campaign = Campaign.objects.create(name=name, home=home, changed_rules=rules)
        member = Member.objects.create(campaign=campaign, user=user, is_gm=True)
        open_campaign(Intent(member, key=key, at=at))
    return member


@action(GM, undoable=False)
def open_campaign(entry: OpenEntry) -> None:
    """A game starts with a copy of its home's library, and any other campaign with ours."""
    home = entry.campaign.home
    for model in apps.get_models():
        if issubclass(model, LibraryRow):
            rows = model._default_manager.filter(campaign=home) if home else model.starting_rows()
            bulk.create(entry, model, bulk.values(model, rows))
        elif issubclass(model, Tracked):
            for row in model.starting_rows():
                entry.create(row)
    entry.say(entry.member, f"starts {entry.campaign}", tag=Tag.ROUTINE)


@action(GM, undoable=False)
def rename_campaign(entry: OpenEntry, name: str) -> None:
    if name != entry.campaign.name:
        store_settings(entry, f"renames the campaign to {name}", name=name)


@action(GM, undoable=False, while_finished=True)
def delete_campaign(entry: OpenEntry) -> None:
    store_settings(entry, "deletes the campaign", deleted=True)


@action(GM, undoable=False, while_finished=True)
def set_finished(entry: OpenEntry, *, finished: bool) -> None:
    if entry.campaign.finished != finished:
        if entry.campaign.home_id and not finished:
            raise Refused("A game that has ended stays ended, as its characters have gone home.")
        store_settings(
            entry, f"{'finishes' if finished else 'reopens'} the campaign", finished=finished
        )


@action(GM, undoable=False, while_finished=True)
def restore_campaign(entry: OpenEntry) -> None:
    """Deleting a game ended it, so it comes back to be read."""
    finished = entry.campaign.finished or entry.campaign.home_id is not None
    store_settings(entry, "restores the campaign", deleted=False, finished=finished)


@action(GM, undoable=False, while_finished=True)
def set_room_link(entry: OpenEntry, *, is_open: bool) -> None:
    if is_open != bool(entry.campaign.room_link):
        text = f"{'opens a' if is_open else 'closes the'} screen for the room"
        store_settings(entry, text, room_link=new_invite() if is_open else "")


@action(GM, undoable=False)
def change_house_rules(entry: OpenEntry, changes: dict[str, Any]) -> None:
    details = [
        f"{HouseRulesForm.base_fields[name].label or name.capitalize()}: {_as_word(value)}"
        for name, value in changes.items()
        if getattr(entry.house_rules, name) != value
    ]
    if details:
        entry.campaign.changed_rules |= changes
        entry.campaign.save(update_fields=["changed_rules"])
        entry.say(entry.member, "changes the house rules", *details)


def store_settings(entry: OpenEntry, text: str, **values: Any) -> None:
    Campaign.objects.filter(pk=entry.campaign.pk).update(**values)
    entry.say(entry.member, text, tag=Tag.ROUTINE)


def _as_word(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)

import secrets
import uuid
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.harm import ArmorRule
from rules.house_rules import HouseRules

# An audience says who may see something: the table, the GMs, or the GMs and one member, by id.
TABLE = "table"
GMS = "gms"


def private_to(member_id: uuid.UUID | None) -> str:
    return member_id.hex if member_id else GMS


def new_invite() -> str:
    return secrets.token_urlsafe(12)


class Campaign(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=80)
    invite = models.CharField(max_length=32, unique=True, default=new_invite)
    # Blank while there is no screen for the room.
    room_link = models.CharField(max_length=32, blank=True, db_index=True)
    changed_rules = models.JSONField(default=dict, blank=True)
    finished = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)
    # A home sends out games, each of which is a campaign too. A game is never a home.
    is_home = models.BooleanField(default=False)
    home = models.ForeignKey("self", models.CASCADE, null=True, related_name="games")
    anyone_runs_games = models.BooleanField(default=False)
    # Both are kept by `engine.live.revisions`, and never leave the server.
    revisions = models.JSONField(default=dict, editable=False)
    entry_counts = models.JSONField(default=dict, editable=False)
    # The time of its latest entry, saved along with those.
    latest_at = models.DateTimeField(null=True, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:table", args=[self.pk])

    @property
    def went_with_its_home(self) -> bool:
        """A home is deleted only once its games are over, so a game in play takes no query."""
        return bool((self.finished or self.deleted) and self.home and self.home.deleted)

    def time_of_next_entry(self) -> datetime:
        """Sessions hold entries by time, so it must not run backwards when a clock is set back.
        A latest entry that is far ahead was itself wrongly timed."""
        now = timezone.now()
        if self.latest_at and now <= self.latest_at < now + timedelta(days=1):
            return self.latest_at + timedelta(microseconds=1)
        return now

    @property
    def house_rules(self) -> HouseRules:
        rules = HouseRules(**self.changed_rules)
        return replace(rules, armor=ArmorRule(rules.armor))


class MemberQuerySet(models.QuerySet["Member"]):
    def vacant(self) -> Self:
        """The former seats that nobody has been given."""
        return self.filter(user=None, given=None)


class Member(models.Model):
    """A seat at the table. It is kept after leaving, so that rejoining finds the same sheets.

    A former seat came with an import. It has no user, and holds what was its player's until a GM
    gives it to a member.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats"
    )
    is_gm = models.BooleanField(default=False)
    active = models.BooleanField(default=True)
    # Only a seat in a home has these. Whoever has the link can read the member's calendar.
    runs_games = models.BooleanField(default=False)
    calendar_link = models.CharField(max_length=32, blank=True, db_index=True)
    # Only a former seat has these. Whoever opens its invite is given the seat.
    name = models.CharField(max_length=60, blank=True)
    invite = models.CharField(max_length=32, blank=True, db_index=True)
    # The audiences of the former seats that were given to this member. A follower copies them from
    # the `GivenSeat` rows, so that no request needs a query for them.
    inherited = models.JSONField(default=list, editable=False)
    # The latest cards for great moments that they have put aside, so that no other device of theirs
    # shows one again.
    dismissed_cards = models.JSONField(default=list, editable=False)
    is_away = models.BooleanField(default=False)
    # The ids of the absent members whose characters this one plays meanwhile.
    plays_for = models.JSONField(default=list, editable=False)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.user.username if self.user else self.name

    @classmethod
    def spectator(cls, campaign: Campaign) -> "Member":
        """Nobody in particular, who sees what the whole table sees. It is never saved."""
        return cls(campaign=campaign)

    @property
    def is_spectator(self) -> bool:
        return self._state.adding

    @property
    def role(self) -> str:
        """Pages are laid out for it, so an open one reloads when it changes."""
        if self.campaign.is_home:
            return "organiser" if self.is_gm else "member"
        return "gm" if self.is_gm else "player"

    @property
    def may_run_games(self) -> bool:
        home = self.campaign
        return home.is_home and (self.is_gm or self.runs_games or home.anyone_runs_games)

    @property
    def audiences(self) -> tuple[str, ...]:
        """The audiences that a player belongs to. GMs belong to all."""
        return (TABLE, private_to(self.pk), *self.inherited)

    def hears(self, audience: str) -> bool:
        return self.is_gm or audience in self.audiences

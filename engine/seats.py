"""One person's seats in a home and its games, for reading all of them in the same few queries."""

from uuid import UUID

from django.db.models import Q

from campaigns.models import Member


class Seats:
    def __init__(self, *seats: Member) -> None:
        self.all = seats
        self._by_campaign = {seat.campaign_id: seat for seat in seats}
        self.campaigns = list(self._by_campaign)
        self.run = [seat.campaign_id for seat in seats if seat.is_gm]

    @classmethod
    def with_games(cls, member: Member) -> "Seats":
        """The member's own seat, and if it is in a home, those that they have in its games."""
        if not (member.campaign.is_home and member.user_id):
            return cls(member)
        held = Member.objects.filter(user=member.user_id, active=True, campaign__deleted=False)
        return cls(member, *held.filter(campaign__home=member.campaign_id))

    def __getitem__(self, campaign_id: UUID) -> Member:
        return self._by_campaign[campaign_id]

    def __contains__(self, campaign_id: UUID) -> bool:
        return campaign_id in self._by_campaign

    @property
    def hears(self) -> Q:
        """As `Member.hears`, for rows with a campaign and an audience."""
        played = [seat for seat in self.all if not seat.is_gm]
        # No private audience is in two campaigns, so one list serves them all.
        audiences = {audience for seat in played for audience in seat.audiences}
        as_player = Q(campaign__in=[s.campaign_id for s in played], audience__in=sorted(audiences))
        return Q(campaign__in=self.run) | as_player

from collections.abc import Iterable

from django.db import models
from django.urls import reverse

from campaigns.models import GMS, TABLE, Tracked
from campaigns.models.notes import version_of
from campaigns.text.names import mid_sentence
from campaigns.validators import choices_of
from encounters.models.combatant import Combatant
from encounters.validators import validate_band_meanings
from rules.distance import Band
from rules.fight import Fight
from rules.turns import TIME_SCALES, Phase


class Encounter(Tracked):
    class State(models.TextChoices):
        PREPARED = "prepared"
        RUNNING = "running"
        PAUSED = "paused"
        ENDED = "ended"

    name = models.CharField(max_length=80)
    position = models.PositiveIntegerField(default=0)
    state = models.CharField(max_length=10, choices=State, default=State.PREPARED)
    round = models.PositiveIntegerField(default=0)
    phase = models.CharField(
        max_length=10, default=Phase.INITIATIVE.value, choices=choices_of(Phase)
    )
    time_scale = models.CharField(
        max_length=10, default=TIME_SCALES[0], choices=choices_of(TIME_SCALES)
    )
    uses_distance = models.BooleanField(default=True)
    advances_itself = models.BooleanField(default=False)
    # What the GM says the bands stand for here, by band.
    band_meanings = models.JSONField(default=dict, blank=True, validators=[validate_band_meanings])
    # Markdown, for the GMs alone even once the table can see the encounter.
    notes = models.TextField(max_length=20_000, blank=True)

    linked_fields = (("state", "round", "phase"),)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name

    @property
    def noun(self) -> str:
        """Its name in the middle of a sentence."""
        return mid_sentence(self.name)

    def get_absolute_url(self) -> str:
        if self.state == self.State.ENDED:
            return reverse("encounters:encounter", args=[self.pk])
        return f"{reverse('encounters:screen', args=[self.campaign_id])}?fight={self.pk}"

    @property
    def audience(self) -> str:
        return GMS if self.state == self.State.PREPARED else TABLE

    @property
    def is_running(self) -> bool:
        return self.state == self.State.RUNNING

    @property
    def notes_version(self) -> str:
        return version_of(self.notes)

    def meaning(self, band: Band) -> str:
        return str(self.band_meanings.get(band) or band.meaning)

    @property
    def bands(self) -> list[tuple[Band, str]]:
        return [(band, self.meaning(band)) for band in Band if self.uses_distance]

    def everyone(self) -> list[Combatant]:
        """The combatants who have not left, in an order that hides when each foe was added."""
        staying = self.combatants.filter(left=False)
        combatants = list(staying.select_related("character", "foe", "initiative"))
        # Most fights have none, and joining two more wide tables costs more than a query.
        companions = [each for each in combatants if each.companion_id]
        models.prefetch_related_objects(companions, "companion__character")
        for combatant in combatants:
            combatant.encounter, combatant.body.campaign = self, self.campaign
            if combatant.foe:
                combatant.foe.encounter = self
        return sorted(combatants, key=lambda combatant: combatant.order)

    def fight(self, among: Iterable[Combatant]) -> Fight:
        fighters = [each.fighter for each in among]
        return Fight(self.round, Phase(self.phase), fighters, self.uses_distance)

    def present(self) -> list[Combatant]:
        return [combatant for combatant in self.everyone() if not combatant.is_gone]

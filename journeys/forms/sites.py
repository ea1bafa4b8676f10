from typing import Any, cast
from uuid import UUID

from crispy_forms.layout import Layout
from django import forms

from accounts.limits import StatesLimits
from campaigns.models import RollTable
from campaigns.text.names import by_name
from engine.web.fields import DiceField, EditsFields, Folded, Number, RowsField, form_field
from journeys.models import Room, Site, Way
from journeys.validators import validate_toll
from rules.journeys import Ground
from sheets.models import Character
from world.models.page import MAX_TITLE
from world.models.pin import STEPS

_USUAL = "If not the usual."


class TurnForm(forms.Form):
    """The turn that a button follows."""

    turn = Number(0, 10**9)
    finds_nothing = forms.BooleanField(required=False)


class ExplorersForm(StatesLimits, forms.Form):
    def __init__(self, data: Any, living: list[Character], ticked: list[str]) -> None:
        super().__init__(data, initial={"explorers": ticked})
        self.fields["explorers"] = RowsField(living)


class SiteForm(EditsFields, StatesLimits, forms.Form):
    title = forms.CharField(
        label="Name", max_length=MAX_TITLE, help_text="The title of a page, or of a new one."
    )
    ground = forms.ChoiceField(choices=[(ground.value, ground.label) for ground in Ground])
    event_table = forms.TypedChoiceField(
        label="Events", coerce=UUID, empty_value=None, required=False
    )
    toll_every = form_field(Site, "toll_every", label="Turns to a toll")
    corruption = DiceField(label="Corruption at a toll", required=False, help_text=_USUAL)
    dark_factor = form_field(Site, "dark_factor", label="With no light, multiply it by")
    event_up_to = form_field(
        Site, "event_up_to", label="An event on a d6 of up to", help_text="0 for no events."
    )
    going_turns = form_field(Site, "going_turns", label="Turns to go to a room")
    searching_turns = form_field(Site, "searching_turns", label="Turns to search")
    waiting_turns = form_field(Site, "waiting_turns", label="Turns to wait")
    fight_turns = form_field(Site, "fight_turns", label="Turns for a fight")
    healing = DiceField(label="A rest heals", required=False, help_text=_USUAL)
    rest_corruption = DiceField(
        label="A rest in Shade costs", required=False, help_text="Permanent corruption, if not 1."
    )

    def __init__(self, data: Any, site: Site, title: str | None = None) -> None:
        """Only a new site is asked for a `title`. Later it is its page's."""
        planned = {name: getattr(site, name) for name in Site.PLANNED}
        super().__init__(data, initial=planned | {"title": title})
        if title is None:
            del self.fields["title"]
        tables = RollTable.objects.filter(campaign_id=site.campaign_id, role="").only("name")
        cast(forms.ChoiceField, self.fields["event_table"]).choices = [
            ("", "The ground’s own"),
            *((str(table.pk), str(table)) for table in by_name(tables)),
        ]
        first = [name for name in ("title", "ground", "event_table") if name in self.fields]
        amounts = [name for name in self.fields if name not in first]
        self.helper.layout = Layout(*first, Folded("Turns, the toll and rests", *amounts))

    def clean_corruption(self) -> str:
        return self._toll("corruption")

    def clean_rest_corruption(self) -> str:
        return self._toll("rest_corruption")

    def _toll(self, name: str) -> str:
        amount: str = self.cleaned_data[name]
        validate_toll(amount or "0")
        return amount


class RoomChoice(forms.TypedChoiceField):
    def __init__(self, site: Site, blank: str = "", **kwargs: Any) -> None:
        rooms = {str(room.pk): room for room in site.rooms.select_related("pin__target")}
        choices = [("", blank)] * bool(blank) + [(pk, str(room)) for pk, room in rooms.items()]
        super().__init__(choices=choices, coerce=rooms.__getitem__, required=not blank, **kwargs)


class RoomForm(EditsFields, StatesLimits, forms.Form):
    # These three are named as a pin's are, so that a tap on the picture fills them in.
    target = forms.CharField(
        label="Room",
        max_length=MAX_TITLE,
        help_text="The title of a page, or of a new one. Players see it once they are there.",
        widget=forms.TextInput({"list": "page-titles", "autofocus": True}),
    )
    x = Number(0, STEPS, label="Across", initial=STEPS // 2)
    y = Number(0, STEPS, label="Down", initial=STEPS // 2)
    width = form_field(
        Room, "width", help_text=f"How much of the picture they then see. All of it is {STEPS}."
    )
    height = form_field(Room, "height")

    PLACE = ("x", "y", *Room.PLANNED)

    def __init__(self, data: Any, site: Site, room: Room | None = None) -> None:
        super().__init__(data)
        last = site.rooms.last()
        if room:
            self.initial = {"target": str(room), "x": room.pin.x, "y": room.pin.y}
            self.initial |= {"width": room.width, "height": room.height}
            if room != site.rooms.first():
                entrance = forms.BooleanField(label="Make it the entrance", required=False)
                self.fields["is_entrance"] = entrance
        elif last:
            self.fields["joined_to"] = RoomChoice(site, "No room yet", initial=last.pk)
        for name in () if site.page.picture else self.PLACE:
            del self.fields[name]


class WayForm(EditsFields, StatesLimits, forms.Form):
    name = form_field(Way, "name", help_text="What the party sees, such as “Iron door”.")
    hidden = forms.BooleanField(label="Hidden, until a search finds it", required=False)
    locked = forms.BooleanField(required=False)
    one_way = forms.BooleanField(label="One-way", required=False)


class NewWayForm(WayForm):
    def __init__(self, data: Any, site: Site) -> None:
        super().__init__(data)
        self.fields["start"] = RoomChoice(site, label="From")
        self.fields["end"] = RoomChoice(site, label="To")
        self.order_fields(["start", "end"])

    def clean_end(self) -> Room:
        end: Room = self.cleaned_data["end"]
        if end == self.cleaned_data.get("start"):
            raise forms.ValidationError("Pick another room than the one that it starts from.")
        return end

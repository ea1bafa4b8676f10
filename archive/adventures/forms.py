from typing import Any

from crispy_forms.layout import Layout
from django import forms

from accounts.limits import StatesLimits
from archive.adventures import choosing, shapes
from archive.adventures.choosing import Choice
from archive.adventures.shapes import Description
from archive.models import Adventure, ReadyMade
from campaigns.models import Member
from campaigns.text.names import by_name
from encounters.models import Encounter
from engine.web.fields import Folded, RowsField, form_field
from journeys.models import Journey
from sheets.models import Character
from world.models import Page

_CREDITS = ("title", "version", "author", "licence")


class PackForm(StatesLimits, forms.Form):
    what = forms.ChoiceField(
        label="What goes",
        choices=[
            ("all", "All prep, and whatever else I tick"),
            ("picked", "What I tick, and what that links to"),
            ("library", "The library"),
        ],
        initial="all",
        required=False,
        widget=forms.RadioSelect,
        help_text="The GM notes, players’ pages and characters go only if you tick them.",
    )
    with_play = forms.BooleanField(
        label="Keep how full clocks are, and how quests ended", required=False
    )
    title = form_field(Adventure, "title", required=False)
    version = form_field(Adventure, "version", required=False)
    author = form_field(Adventure, "author")
    licence = form_field(Adventure, "licence")

    def __init__(self, data: Any, gm: Member, *, is_copy: bool = False) -> None:
        self._usual = choosing.usual_manifest(gm)
        super().__init__(data)
        here = {"campaign": gm.campaign}
        lists: dict[str, list[Any]] = {
            "pages": by_name(Page.objects.seen_by(gm).briefly()),
            "encounters": list(Encounter.objects.filter(**here)),
            "journeys": list(Journey.objects.filter(**here, turned_back=False)),
            "characters": [
                *ReadyMade.objects.filter(**here),
                *Character.objects.filter(**here, deleted=False),
            ],
        }
        self._lists = [name for name, rows in lists.items() if rows]
        for name in self._lists:
            self.fields[name] = RowsField(lists[name], label="", required=False)
        for name in _CREDITS:
            # A field's own initial value keeps it folded until someone changes it.
            self.fields[name].initial = self._usual.get(name, "")
        self.helper.layout = Layout(
            "what",
            *(Folded(name.capitalize(), name) for name in self._lists),
            "with_play",
            "title",
            Folded("Version, author and licence", *_CREDITS[1:]),
        )
        seats = Member.objects.filter(user=gm.user, is_gm=True, active=True).exclude(pk=gm.pk)
        seats = seats.filter(campaign__deleted=False, campaign__finished=False)
        self.others = {str(s.campaign_id): s for s in seats.select_related("campaign", "user")}
        if is_copy:
            campaigns = by_name(seat.campaign for seat in self.others.values())
            self.fields["to"] = forms.TypedChoiceField(
                label="Campaign to copy to",
                choices=[(str(each.pk), each.name) for each in campaigns],
                coerce=self.others.__getitem__,
            )
            self.helper.layout.extend(["to"] if self.others else [])

    @property
    def choice(self) -> Choice:
        given = self.cleaned_data
        picked = frozenset(row.pk for name in self._lists for row in given[name])
        what = given["what"] or "all"
        return Choice(what == "all", what == "library", picked, given["with_play"])

    @property
    def manifest(self) -> Description:
        """Under another title it is another adventure, which updates nothing of the first."""
        given = {name: self.cleaned_data[name] for name in _CREDITS if name in self.data}
        needed = {name: given.get(name) or self._usual[name] for name in ("title", "version")}
        is_same = needed["title"] == self._usual["title"]
        identity = self._usual if is_same else choosing.titled(needed["title"])
        return shapes.MANIFEST.described(identity | given | needed)

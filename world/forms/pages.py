from collections.abc import Iterable
from typing import Any

from crispy_forms.layout import Field, Layout
from django import forms
from django.http import QueryDict

from accounts.limits import StatesLimits, state_limit
from campaigns.forms.fields import form_field, make_live
from campaigns.models import GmNotes, Member
from campaigns.models.notes import version_of
from campaigns.text import markdown
from campaigns.text.names import name_key
from world.models import Page

TEXTS = ("text", "gm_text")

_HOW = "Markdown works. Type [[ for a link or a roll."


class PageForm(StatesLimits, forms.Form):
    """Remembers what it showed, so that saving never undoes someone else's edit."""

    title = form_field(Page, "title", show_hidden_initial=True)
    kind = forms.ChoiceField(
        choices=Page.Kind.choices, initial=Page.Kind.NOTE, show_hidden_initial=True
    )
    text = form_field(
        Page,
        "text",
        help_text=_HOW,
        widget=forms.Textarea({"rows": 9}),
    )
    gm_text = form_field(Page, "gm_text", label="GM only", widget=forms.Textarea({"rows": 4}))
    is_open = forms.BooleanField(
        label="The whole table can read it",
        help_text="Otherwise only you and the GMs can.",
        required=False,
    )
    was_open = forms.BooleanField(widget=forms.HiddenInput, required=False)
    text_version = forms.CharField(widget=forms.HiddenInput, required=False)
    gm_text_version = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, writer: Member, page: Page) -> None:
        initial = {name: getattr(page, name) for name in ("title", "kind", "gm_text", "is_open")}
        initial |= {"text": page.writing.text, "was_open": page.is_open}
        initial |= {f"{name}_version": version_of(initial[name]) for name in TEXTS}
        # Browsers send two characters for a line end, and the limit should count one.
        typed = None if data is None else {k: data[k].replace("\r\n", "\n") for k in data}  # type: ignore[union-attr]
        super().__init__(typed, initial=initial)
        self._writer, self._page = writer, page
        left_out = ["is_open", "was_open"] if writer.is_gm else ["gm_text", "gm_text_version"]
        if page.holds_gm_notes:
            left_out += ["kind", "gm_text", "gm_text_version"]
            text = self.fields["text"]
            self.fields["text"] = form_field(GmNotes, "text", widget=text.widget, help_text=_HOW)
            state_limit(self.fields["text"])
        self.fields = {name: field for name, field in self.fields.items() if name not in left_out}
        for name in self.texts:
            make_live(self.fields[name])
        if "gm_text" in self.fields and not page.gm_text:
            # Whoever plays alone has no use for it.
            self.helper.layout = Layout(*self.fields)
            self.helper["gm_text"].wrap(Field, wrapper_class="secrecy")
        self.fields["text" if page.title else "title"].widget.attrs["autofocus"] = True

    @property
    def texts(self) -> list[str]:
        return [name for name in TEXTS if name in self.fields]

    def clean_title(self) -> str:
        title = " ".join(self.cleaned_data["title"].split())
        if set(title) & set("[]|"):
            raise forms.ValidationError("Leave out [, ] and |. Links are written with them.")
        is_same = not self._page._state.adding and name_key(title) == name_key(self._page)
        titles = Page.objects.seen_by(self._writer).values_list("title", flat=True)
        is_renamed = self._page._state.adding or "title" in self.changed_data
        if is_renamed and not is_same and name_key(title) in map(name_key, titles):
            raise forms.ValidationError("There is already a page with this title.")
        return title

    def clean(self) -> None:
        for name in self.texts:
            try:
                markdown.validate(self.cleaned_data.get(name, ""), live=True)
            except forms.ValidationError as error:
                self.add_error(name, error)

    @property
    def values(self) -> dict[str, Any]:
        names = ("title", "kind", "is_open", *TEXTS)
        return {name: self.cleaned_data[name] for name in names if name in self.fields}

    @property
    def versions(self) -> dict[str, str]:
        return {name: self.cleaned_data[f"{name}_version"] for name in self.texts}

    @property
    def changes(self) -> dict[str, Any]:
        return {name: value for name, value in self.values.items() if self._differs(name, value)}

    def _differs(self, name: str, value: Any) -> bool:
        if name in TEXTS:
            return version_of(value) != self.versions[name]
        if name == "is_open":
            return bool(value != self.cleaned_data["was_open"])
        return name in self.changed_data

    def start_from(self, theirs: dict[str, str]) -> None:
        """Once both texts show, saving again is a decision to replace theirs."""
        self.data = {**self.data, **{f"{n}_version": version_of(t) for n, t in theirs.items()}}


class TickForm(forms.Form):
    field = forms.ChoiceField(choices=[(name, name) for name in TEXTS])
    line = forms.IntegerField(min_value=0)
    digest = forms.IntegerField()
    is_ticked = forms.BooleanField(required=False)


class StatusForm(forms.Form):
    status = forms.TypedChoiceField(choices=Page.Status.choices, coerce=Page.Status)


class ShowForm(StatesLimits, forms.Form):
    def __init__(self, data: Any, players: Iterable[tuple[Member, str]]) -> None:
        super().__init__(data)
        names = dict(players)
        by_id = {str(player.pk): player for player in names}
        self.fields["players"] = forms.TypedMultipleChoiceField(
            label="Or only to",
            choices=[(pk, names[player]) for pk, player in by_id.items()],
            coerce=by_id.__getitem__,
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "required": "Pick at least one player.",
                "invalid_choice": "One of those has left the table. Pick again.",
            },
        )

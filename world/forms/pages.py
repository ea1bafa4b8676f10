from collections.abc import Iterable
from typing import Any

from crispy_forms.layout import Field, Layout
from django import forms
from django.http import QueryDict

from accounts.limits import StatesLimits
from campaigns.models import Member
from campaigns.models.notes import version_of
from campaigns.text.names import name_key, printable
from engine.markdown import gm_parts, markdown
from engine.web.fields import Folded, form_field, make_live
from world.models import Page
from world.models.page import MAX_ALIASES

TEXTS = ("text", "gm_text")

_EDITED = ("title", "kind", "is_open", "aliases", "tags", *TEXTS)
_FOR_GMS = ("gm_text", "gm_text_version", "aliases", "tags")


class PageForm(StatesLimits, forms.Form):
    """Remembers what it showed, so that saving never undoes someone else's edit."""

    title = form_field(Page, "title", show_hidden_initial=True)
    kind = forms.ChoiceField(
        choices=Page.Kind.choices, initial=Page.Kind.NOTE, show_hidden_initial=True
    )
    text = form_field(
        Page,
        "text",
        help_text="Markdown works. Type [[ for a link or a roll.",
        widget=forms.Textarea({"rows": 9}),
    )
    gm_text = form_field(Page, "gm_text", label="GM only", widget=forms.Textarea({"rows": 4}))
    aliases = form_field(
        Page,
        "aliases",
        label="Other names",
        help_text="One to a line. Your links may use them.",
        widget=forms.Textarea({"rows": 2}),
        show_hidden_initial=True,
    )
    tags = form_field(
        Page, "tags", help_text="Only GMs see these and other names.", show_hidden_initial=True
    )
    is_open = forms.BooleanField(
        label="The whole table can read it",
        help_text="Otherwise only you and the GMs can.",
        required=False,
    )
    was_open = forms.BooleanField(widget=forms.HiddenInput, required=False)
    text_version = forms.CharField(widget=forms.HiddenInput, required=False)
    gm_text_version = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, writer: Member, page: Page) -> None:
        initial = {name: getattr(page, name) for name in _EDITED}
        initial |= {"was_open": page.is_open}
        initial |= {f"{name}_version": version_of(initial[name]) for name in TEXTS}
        # Browsers send two characters for a line end, and the limit should count one.
        typed = None if data is None else {k: data[k].replace("\r\n", "\n") for k in data}  # type: ignore[union-attr]
        super().__init__(typed, initial=initial)
        self._writer, self._page = writer, page
        left_out = ["is_open", "was_open"] if writer.is_gm else [*_FOR_GMS]
        if page.holds_gm_notes:
            left_out += ["kind", *_FOR_GMS]
        self.fields = {name: field for name, field in self.fields.items() if name not in left_out}
        for name in self.texts:
            make_live(self.fields[name])
        if "gm_text" in self.fields:
            # Whoever plays alone has no use for it.
            gm_text = Field("gm_text", wrapper_class="" if page.gm_text else "secrecy")
            more = Folded("Other names and tags", "aliases", "tags")
            versions = (f"{name}_version" for name in TEXTS)
            self.helper.layout = Layout("title", "kind", "text", gm_text, more, *versions)
        self.fields["text" if page.title else "title"].widget.attrs["autofocus"] = True

    @property
    def texts(self) -> list[str]:
        return [name for name in TEXTS if name in self.fields]

    def clean_title(self) -> str:
        title = printable(self.cleaned_data["title"])
        if set(title) & set("[]|"):
            raise forms.ValidationError("Leave out [, ] and |. Links are written with them.")
        is_same = not self._page._state.adding and name_key(title) == name_key(self._page)
        titles = Page.objects.rivals_of(self._writer).values_list("title", flat=True)
        is_renamed = self._page._state.adding or "title" in self.changed_data
        if is_renamed and not is_same and name_key(title) in map(name_key, titles):
            raise forms.ValidationError("There is already a page with this title.")
        return title

    def clean_aliases(self) -> str:
        names = list(filter(None, map(printable, self.cleaned_data["aliases"].splitlines())))
        if len(names) > MAX_ALIASES:
            raise forms.ValidationError(f"A page has up to {MAX_ALIASES} other names.")
        return "\n".join(names)

    def clean_tags(self) -> str:
        return " ".join(self.cleaned_data["tags"].replace(",", " ").replace("#", " ").split())

    def clean(self) -> None:
        typed = self.cleaned_data
        if "text" in typed and "gm_text" in typed and self._differs("text", typed["text"]):
            typed["text"], typed["gm_text"] = gm_parts.move_callouts(
                typed["text"], typed["gm_text"]
            )
        for name in self.texts:
            try:
                self.fields[name].run_validators(typed.get(name, ""))
                markdown.validate(typed.get(name, ""))
            except forms.ValidationError as error:
                self.add_error(name, error)

    @property
    def values(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in _EDITED if name in self.fields}

    @property
    def versions(self) -> dict[str, str]:
        return {name: self.cleaned_data.get(f"{name}_version", "") for name in self.texts}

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

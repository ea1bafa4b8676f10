"""Fields and layout that the game's forms share."""

import re
from collections.abc import Iterable
from typing import Any, cast

from crispy_forms.layout import Fieldset
from django import forms
from django.core.validators import MaxLengthValidator
from django.db import models
from django.db.models import QuerySet
from django.templatetags.static import static

from campaigns.models import Entry, Tracked
from campaigns.text.names import by_name
from campaigns.validators import MAX_DICE_LENGTH, MAX_NUMBER, choices_of, range_of, validate_dice
from engine.log.intent import Adjustment
from rules import dice
from rules.abilities import MAX_MODIFIER, Ability
from rules.edge import Edge
from rules.rollers import GivenRoller, RandomRoller, Roller

ABILITY_CHOICES = [(ability.value, ability.value) for ability in Ability]
EDGE_CHOICES = [(edge.value, edge.capitalize() or "Neither") for edge in Edge]


def named(values: Iterable[str], blank: str = "") -> list[tuple[str, str]]:
    choices = choices_of(values)
    return [("", blank), *choices] if blank else choices


def make_live(field: forms.Field) -> None:
    """Offer names after `[[`, as the field is typed in."""
    field.widget.attrs |= {"data-live-text": "", "data-script": static("js/type-ahead.js")}


def offer(form: forms.BaseForm, name: str, rows: QuerySet[Any]) -> None:
    """Give a ModelChoiceField its choices."""
    cast("forms.ModelChoiceField[Any]", form.fields[name]).queryset = rows


def offer_by_name(form: forms.BaseForm, name: str, rows: QuerySet[Any]) -> None:
    offer(form, name, rows)
    form.fields[name].widget.choices = [(row.pk, str(row)) for row in by_name(rows)]


def form_field(model: type[models.Model], name: str, **options: Any) -> Any:
    """The form field for a model's text or number, with the model's limits and default."""
    field = cast("models.Field[Any, Any]", model._meta.get_field(name))
    if isinstance(field, models.IntegerField):
        limits = range_of(field)
        options |= {"min_value": limits.low, "max_value": limits.high}
    else:
        # The form field adds its own check of the length.
        options["validators"] = [
            v for v in field.validators if not isinstance(v, MaxLengthValidator)
        ]
    return field.formfield(**options)


class Number(forms.IntegerField):
    def __init__(self, low: int = 0, high: int = MAX_NUMBER, **kwargs: Any) -> None:
        super().__init__(min_value=low, max_value=high, **kwargs)


class Modifier(Number):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(-MAX_MODIFIER, MAX_MODIFIER, initial=0, required=False, **kwargs)

    def clean(self, value: Any) -> int:
        return super().clean(value) or 0


class EdgeField(forms.TypedChoiceField):
    def __init__(self, label: str = "Advantage", **kwargs: Any) -> None:
        super().__init__(
            label=label,
            choices=EDGE_CHOICES,
            coerce=Edge,
            empty_value=Edge.NONE,
            required=False,
            **kwargs,
        )


class DiceField(forms.CharField):
    """A number or dice, cleaned to the way that the log writes it. `words` are allowed too."""

    def __init__(self, *, words: Iterable[str] = (), **kwargs: Any) -> None:
        self.words = tuple(words)
        kwargs.setdefault("widget", forms.TextInput({"autocapitalize": "off", "data-dice": ""}))
        kwargs.setdefault("help_text", "A number or dice.")
        super().__init__(max_length=MAX_DICE_LENGTH, **kwargs)

    def clean(self, value: Any) -> str:
        text: str = super().clean(value)
        if not text or text.casefold() in self.words:
            return text.casefold()
        validate_dice(text)
        # "d%" grows when it is written out.
        return str(super().clean(str(dice.parse(text))))


class RowsField(forms.TypedMultipleChoiceField):
    """Tick some of the given rows."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self, rows: Iterable[Tracked], **kwargs: Any) -> None:
        by_id = {str(row.pk): row for row in rows}
        super().__init__(
            choices=[(pk, str(row)) for pk, row in by_id.items()],
            coerce=by_id.__getitem__,
            error_messages={
                "required": "Pick at least one.",
                "invalid_choice": "One of those is no longer there. Pick again.",
            },
            **kwargs,
        )

    def to_python(self, value: Any) -> list[str]:
        return list(dict.fromkeys(super().to_python(value) or ()))


class RollOptionsForm(forms.Form):
    """Sent with every action: the page's roll options, and the answers to its questions."""

    prefix = "roll"

    modifier = Modifier(label="Difficulty")
    advantage = forms.BooleanField(required=False)
    disadvantage = forms.BooleanField(required=False)
    secret = forms.BooleanField(required=False)
    narration = form_field(Entry, "narration")
    anyway = forms.BooleanField(required=False)
    own_dice = forms.BooleanField(required=False)
    given = forms.CharField(max_length=2000, required=False)
    faces = forms.CharField(max_length=600, required=False)
    finish = forms.BooleanField(required=False)
    post = forms.UUIDField(required=False)

    def adjustment(self) -> Adjustment:
        edges = [edge for edge in Edge if self.cleaned_data.get(edge)]
        return Adjustment(self.cleaned_data.get("modifier", 0), Edge.of(edges))

    def clean(self) -> dict[str, Any]:
        for name in ("given", "faces"):
            words = re.findall(r"[^\s,;.+]+", self.cleaned_data.get(name, ""))
            if bad := next((word for word in words if not word.isdecimal()), None):
                self.add_error(name, f"“{bad[:20]}” is not a number. Type one for each die.")
            else:
                self.cleaned_data[name] = [int(word) for word in words]
        return self.cleaned_data

    def roller(self) -> Roller:
        if not self.cleaned_data["own_dice"]:
            return RandomRoller()
        if self.cleaned_data["finish"]:
            return GivenRoller(self.cleaned_data["given"], then=RandomRoller())
        return GivenRoller(self.cleaned_data["given"], latest=self.cleaned_data["faces"])


class EditsFields(forms.BaseForm):
    """Remembers what each field showed, so that saving never undoes someone else's edit."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class Folded(Fieldset):  # type: ignore[misc]
    """Fields behind a summary, which opens when one of them is filled in or wrong."""

    template = "forms/folded.html"

    def render(self, form: forms.BaseForm, *args: Any, **kwargs: Any) -> Any:
        fields = [form[name] for name in self.fields]
        self.is_open = any(field.errors or _is_filled(field) for field in fields)
        return super().render(form, *args, **kwargs)


def _is_filled(field: forms.BoundField) -> bool:
    return str(field.value() or "") not in ("", "0", str(field.field.initial))

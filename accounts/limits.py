from typing import Any

from crispy_forms.helper import FormHelper
from django import forms


class StatesLimits(forms.BaseForm):
    """The base of every form: each field says its limit, and crispy draws the fields."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.helper = FormHelper()
        self.helper.form_tag = False
        self.helper.disable_csrf = True
        self.helper.include_media = False
        for field in self.fields.values():
            state_limit(field)


def state_limit(field: forms.Field) -> None:
    # With `maxlength`, a browser cuts pasted text short and says nothing.
    field.widget.attrs.pop("maxlength", None)
    if not isinstance(field.widget, forms.PasswordInput):
        field.widget.attrs.setdefault("autocomplete", "off")
    field.help_text = f"{field.help_text} {_limit(field)}".strip()


def _limit(field: forms.Field) -> str:
    if isinstance(field, forms.IntegerField) and field.max_value is not None:
        return f"{field.min_value} to {field.max_value:,}"
    if isinstance(field, forms.CharField) and field.max_length:
        return f"Up to {field.max_length:,} characters."
    return ""

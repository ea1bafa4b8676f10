import re
from typing import Any

from crispy_forms.helper import FormHelper
from django import forms

# Characters that take up no room or draw a blank: joiners, direction marks, fillers and the like.
INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    r"\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    r"\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


class StatesLimits(forms.BaseForm):
    """The base of every form. Crispy renders its fields, and each says its limit when near it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.helper = FormHelper()
        self.helper.form_tag = False
        self.helper.disable_csrf = True
        self.helper.include_media = False
        for field in self.fields.values():
            state_limit(field)

    def full_clean(self) -> None:
        for field in self.fields.values():
            is_password = isinstance(field.widget, forms.PasswordInput)
            if isinstance(field, forms.CharField) and not is_password:
                field.validators = [*field.validators, validate_visible]
        super().full_clean()


def validate_visible(value: object) -> None:
    # A UUIDField is a CharField too, whose value is no text.
    text = str(value)
    if INVISIBLE.search(text) and not INVISIBLE.sub("", text).strip():
        raise forms.ValidationError("This has only characters that cannot be seen.")


def state_limit(field: forms.Field) -> None:
    # With `maxlength`, a browser cuts pasted text short and says nothing.
    field.widget.attrs.pop("maxlength", None)
    if not isinstance(field.widget, forms.PasswordInput):
        field.widget.attrs.setdefault("autocomplete", "off")
    # limits.js speaks up as a text nears this, and as a number passes its `min` or `max`.
    if isinstance(field, forms.CharField) and field.max_length:
        field.widget.attrs["data-limit"] = field.max_length

from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.dispatch import Signal

from accounts import lockout
from accounts.limits import StatesLimits
from accounts.models import User

NAME_TAKEN = "Someone here already has that name. Pick another, or sign in."

# Sent with the `user`, so that whatever the old password let someone set up can be ended.
password_changed = Signal()


def password_field(label: str, *, new: bool) -> forms.CharField:
    return forms.CharField(
        label=label,
        max_length=200,
        strip=False,
        help_text="At least 8 characters." if new else "",
        widget=forms.PasswordInput(
            {"autocomplete": "new-password" if new else "current-password"}, render_value=new
        ),
    )


def name_field(help_text: str = "") -> forms.CharField:
    attrs = {"autocomplete": "username", "autofocus": True}
    return forms.CharField(
        label="Name", max_length=60, help_text=help_text, widget=forms.TextInput(attrs)
    )


class SignUpForm(StatesLimits, forms.Form):
    username = name_field("What the table calls you.")
    password = password_field("Password", new=True)

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.called(name):
            raise forms.ValidationError(NAME_TAKEN)
        return name

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password)
        return password


class SignInForm(StatesLimits, auth_forms.AuthenticationForm):
    username = name_field()
    password = password_field("Password", new=False)

    error_messages = {"invalid_login": "That name and password do not match.", "inactive": ""}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Nobody is choosing a name or password here, so the hints about limits would be noise.
        for field in self.fields.values():
            field.help_text = ""


class NewPasswordForm(StatesLimits, auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    new_password1 = password_field("New password", new=True)
    new_password2 = password_field("New password again", new=True)

    def save(self, commit: bool = True) -> Any:
        user = super().save(commit)
        lockout.lift(user)
        password_changed.send(type(self), user=user)
        return user


class ChangePasswordForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    old_password = password_field("Current password", new=False)

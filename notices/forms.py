from typing import Any

from crispy_forms.layout import Field, Layout
from django import forms
from django.utils.http import urlsafe_base64_decode

from accounts.limits import StatesLimits
from campaigns.text.names import by_name
from notices.models import Kind, Preferences
from notices.push_services import ENDPOINT


def _time(label: str) -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")
    return forms.TimeField(label=label, required=False, widget=widget)


class _Ticks(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def validate(self, value: Any) -> None:
        """Only what is unticked is stored, so the tick of a campaign just left does no harm."""


class PreferencesForm(StatesLimits, forms.Form):
    """It shows what is wanted and stores what is not, so that anything new starts out wanted."""

    kinds = _Ticks(label="Tell me of", choices=Kind, required=False)
    campaigns = _Ticks(label="In these campaigns", required=False)
    # The campaigns that the page offered. One that was joined since then must not count as muted.
    offered = forms.CharField(required=False, widget=forms.HiddenInput)
    quiet_from = _time("Quiet from")
    quiet_until = _time("Quiet until")

    def __init__(self, data: Any, preferences: Preferences) -> None:
        seats = preferences.user.seats.filter(active=True, campaign__deleted=False)
        playing = seats.filter(campaign__finished=False).select_related("campaign")
        names = {str(each.pk): each.name for each in by_name(seat.campaign for seat in playing)}
        initial = {
            "kinds": [kind for kind in Kind.values if kind not in preferences.muted_kinds],
            "campaigns": [each for each in names if each not in preferences.muted_campaigns],
            "offered": " ".join(names),
            "quiet_from": preferences.quiet_from,
            "quiet_until": preferences.quiet_until,
        }
        super().__init__(data, initial=initial)
        self.preferences, self._names = preferences, names
        self.fields["campaigns"].widget.choices = list(names.items())
        zone = preferences.user.time_zone.replace("_", " ")
        self.fields[
            "quiet_until"
        ].help_text = f"Pushes and pings wait until then. Your zone is {zone}."
        toggles = Field("kinds", *(["campaigns"] if names else []), template="forms/toggles.html")
        self.helper.layout = Layout(toggles, "offered", "quiet_from", "quiet_until")

    def clean(self) -> None:
        start, end = map(self.cleaned_data.get, ("quiet_from", "quiet_until"))
        if self.errors:
            return
        if (start is None) != (end is None):
            self.add_error(
                "quiet_until" if end is None else "quiet_from", "Give both times, or neither."
            )
        elif start is not None and start == end:
            self.add_error("quiet_until", "Quiet hours must end at another time than they begin.")

    @property
    def values(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        offered = self._names.keys() & chosen["offered"].split()
        muted = offered.union(self.preferences.muted_campaigns).difference(chosen["campaigns"])
        return {
            "muted_kinds": [kind for kind in Kind.values if kind not in chosen["kinds"]],
            "muted_campaigns": sorted(muted),
            "quiet_from": chosen["quiet_from"],
            "quiet_until": chosen["quiet_until"],
        }


class SubscriptionForm(StatesLimits, forms.Form):
    endpoint = forms.CharField(label="Push service", max_length=2000)
    p256dh = forms.RegexField(r"\A[A-Za-z0-9_-]+=*\Z", label="Key", max_length=100)
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}(==)?\Z", label="Secret")

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not ENDPOINT.fullmatch(endpoint):
            raise forms.ValidationError(
                "This server sends only through those of Chrome, Edge, Firefox and Safari."
            )
        return endpoint

    def clean_p256dh(self) -> str:
        from cryptography.hazmat.primitives.asymmetric import ec

        key: str = self.cleaned_data["p256dh"]
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(key))
        except ValueError:
            raise forms.ValidationError("This browser gave one that cannot be used.") from None
        return key

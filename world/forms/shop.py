import re
from typing import Any

from crispy_forms.layout import Layout
from django import forms

from accounts.limits import StatesLimits
from campaigns.models import Campaign
from campaigns.text.names import by_name, name_key
from engine.web.fields import form_field
from rules.stand_ins.equipment import PRICES
from sheets.models import Equipment
from sheets.validators import MAX_COINS, read_name, split_quantity
from world.models import Shop
from world.models.shop import MAX_WARES

_PRICE = re.compile(r"(?:[ ,:;–—-]| for )(?P<price>[0-9][0-9,]{0,11})(?: coins?)?$")


class ShopForm(StatesLimits, forms.Form):
    """Ticks what the library prices and what is for sale now. Anything else is typed."""

    name = form_field(Shop, "name", initial="The trading post")
    wares = forms.MultipleChoiceField(
        label="For sale", required=False, widget=forms.CheckboxSelectMultiple
    )
    more = forms.CharField(
        label="More, or at another price",
        max_length=MAX_WARES * 40,
        required=False,
        widget=forms.Textarea({"rows": 2, "placeholder": "Dog sled 80\nLamp oil 9"}),
        help_text="One to a line, with the price last.",
    )
    everything = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, campaign: Campaign, shop: Shop | None) -> None:
        super().__init__(data)
        for_sale = {ware.label: ware.price or 0 for ware in shop.wares.all()} if shop else {}
        library = _priced(campaign)
        self._prices = {each.label: price for each, price in library} | for_sale
        supplies = [each.label for each, _ in library if each.full_usage_die]
        self.initial = {"name": shop.name, "wares": [*for_sale]} if shop else {"wares": supplies}
        choices = [(name, f"{name} · {self._prices[name]:,}") for name in by_name(self._prices)]
        self.fields["wares"].choices = choices  # type: ignore[attr-defined]
        # A submit button carries `everything`.
        self.helper.layout = Layout("name", *["wares"] * bool(choices), "more")

    def clean_more(self) -> dict[str, int]:
        prices: dict[str, int] = {}
        for number, line in enumerate(self.cleaned_data["more"].splitlines(), 1):
            try:
                prices |= _read(" ".join(line.split())) if line.strip() else {}
            except forms.ValidationError as error:
                raise forms.ValidationError(f"Line {number}: {error.messages[0]}") from None
        return prices

    def clean(self) -> None:
        chosen = self.cleaned_data
        typed = chosen.get("more", {})
        retyped = {name_key(read_name(name)[0]) for name in typed}
        ticked = self._prices if chosen.get("everything") else chosen.get("wares", ())
        kept = (name for name in ticked if name_key(read_name(name)[0]) not in retyped)
        self.prices = {name: self._prices[name] for name in kept} | typed
        if not (self.prices or self.errors):
            self.add_error("more", "Tick something to sell, or type it here.")


def _priced(campaign: Campaign) -> list[tuple[Equipment, int]]:
    """A campaign that is older than prices has stand-ins with none, which take today's."""
    library = Equipment.objects.filter(campaign=campaign)
    library = library.exclude(price=None) | library.filter(stand_in=True, name__in=PRICES)
    things = library.only("name", "full_usage_die", "price")[:MAX_WARES]
    return [(each, PRICES[each.name] if each.price is None else each.price) for each in things]


def _read(line: str) -> dict[str, int]:
    found = _PRICE.search(line)
    if not (found and (name := line[: found.start()].rstrip(" ,:;–—-"))):
        raise forms.ValidationError("End it with a price, as in “Dog sled 80”.")
    if (price := int(found["price"].replace(",", ""))) > MAX_COINS:
        raise forms.ValidationError(f"A price is up to {MAX_COINS:,}.")
    if split_quantity(read_name(name)[0])[1]:
        raise forms.ValidationError("A shop sells things one at a time. Give the price of one.")
    return {name: price}

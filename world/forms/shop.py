import re
from typing import Any

from crispy_forms.layout import Layout
from django import forms

from accounts.limits import StatesLimits
from campaigns.models import Campaign
from campaigns.text.names import by_name, name_key
from engine.web.fields import Number, form_field, offer
from rules.stand_ins.equipment import PRICES
from sheets.models import Character, Equipment, Stigma
from sheets.reading import Reader
from sheets.validators import MAX_COINS, MAX_NAME_LENGTH, read_name
from world.models import Shop
from world.models.shop import MAX_WARES, Service

_PRICE = re.compile(r"(?:[ ,:;–—-]| for )(?P<price>[0-9][0-9,]{0,11})(?: coins?)?$")
_TERMS = re.compile(r"\(([^()]*)\)$")
_STOCK = re.compile(r"(?:only )?([0-9]{1,3})(?: left| in stock)?")
_SERVICES = {"service": Service.WORDS, "bed": Service.BED, "cure": Service.MYSTICAL_HEALING}
# Every shop can offer these with a tick. The prices are stand-ins.
USUAL_SERVICES = {
    "A bed for the night": (2, Service.BED),
    "Mystical healing": (25, Service.MYSTICAL_HEALING),
}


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
        widget=forms.Textarea(
            {"rows": 2, "placeholder": "Dog sled 80 (2 left)\nFerry 3 (service)"}
        ),
        help_text="One to a line, with its price. After that may come (3 left), (service), "
        "(bed) for a rest, or (cure) for a stigma.",
    )
    buys = forms.BooleanField(label="Players can sell here", initial=True, required=False)
    everything = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, campaign: Campaign, shop: Shop | None) -> None:
        super().__init__(data)
        wares = {ware.label: ware for ware in shop.wares.all()} if shop else {}
        for_sale = {label: ware.price or 0 for label, ware in wares.items()}
        library = _priced(campaign)
        usual = {label: each for label, each in USUAL_SERVICES.items() if label not in wares}
        self.terms: dict[str, dict[str, Any]] = {
            label: {"service": service.value} for label, (_, service) in usual.items()
        }
        self._prices = {each.label: price for each, price in library} | for_sale
        self._prices |= {label: price for label, (price, _) in usual.items()}
        self._services = {
            name_key(label): kind.value for label, (_, kind) in USUAL_SERVICES.items()
        }
        self._services |= {name_key(label): ware.service for label, ware in wares.items()}
        self._reader = Reader(campaign)
        self.initial = {"wares": [each.label for each, _ in library if each.full_usage_die]}
        if shop:
            self.initial = {"name": shop.name, "wares": [*for_sale], "buys": shop.buys}
        left = {n: f" ({ware.stock} left)" for n, ware in wares.items() if ware.stock is not None}
        choices = [
            (name, f"{name} · {self._prices[name]:,}{left.get(name, '')}")
            for name in by_name(self._prices)
        ]
        self.fields["wares"].choices = choices  # type: ignore[attr-defined]
        # A submit button carries `everything`.
        self.helper.layout = Layout("name", "wares", "more", "buys")

    def start_with(self, wares: list[str]) -> None:
        """Ticks those that have a price here, and types the others."""
        ticks = {name_key(each): label for label in self._prices for each in _names_for(label)}
        self.initial["wares"] = [ticks[name_key(each)] for each in wares if name_key(each) in ticks]
        self.initial["more"] = "\n".join(each for each in wares if name_key(each) not in ticks)

    def clean_more(self) -> dict[str, int]:
        prices: dict[str, int] = {}
        for number, line in enumerate(self.cleaned_data["more"].splitlines(), 1):
            try:
                prices |= self._read_line(" ".join(line.split())) if line.strip() else {}
            except forms.ValidationError as error:
                raise forms.ValidationError(f"Line {number}: {error.messages[0]}") from None
        return prices

    def _read_line(self, line: str) -> dict[str, int]:
        """Returns its price, and keeps its terms."""
        bracket = _TERMS.search(line)
        name, price = _read(line[: bracket.start()].rstrip() if bracket else line)
        terms: dict[str, Any] = {"stock": None, "service": self._services.get(name_key(name), "")}
        for word in map(str.strip, bracket[1].casefold().split(",") if bracket else ()):
            if stock := _STOCK.fullmatch(word):
                terms["stock"] = int(stock[1])
            elif word in _SERVICES:
                terms["service"] = _SERVICES[word].value
            else:
                raise forms.ValidationError(
                    "After the price may come (3 left), (service), (bed) or (cure)."
                )
        reading = self._reader.read(*read_name(name))
        if reading.quantity > 1 or reading.unclear_count:
            raise forms.ValidationError("A shop sells things one at a time. Give the price of one.")
        if terms["service"] and len(name) > MAX_NAME_LENGTH:
            raise forms.ValidationError(f"A name has up to {MAX_NAME_LENGTH} characters.")
        self.terms[name] = terms
        return {name: price}

    def clean(self) -> None:
        chosen = self.cleaned_data
        typed = chosen.get("more", {})
        retyped = {name_key(read_name(name)[0]) for name in typed}
        ticked = chosen.get("wares", [])
        if chosen.get("everything"):
            ticked = [name for name in self._prices if name in ticked or name not in USUAL_SERVICES]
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


def _names_for(label: str) -> tuple[str, str]:
    """With its usage die, and without."""
    return label, read_name(label)[0]


def ware_name(line: str) -> str:
    """Less any price and terms."""
    return _PRICE.sub("", _TERMS.sub("", line).rstrip()).rstrip(" ,:;–—-")


def _read(line: str) -> tuple[str, int]:
    found = _PRICE.search(line)
    if not (found and (name := line[: found.start()].rstrip(" ,:;–—-"))):
        raise forms.ValidationError("End it with a price, as in “Dog sled 80”.")
    if (price := int(found["price"].replace(",", ""))) > MAX_COINS:
        raise forms.ValidationError(f"A price is up to {MAX_COINS:,}.")
    return name, price


class PriceForm(StatesLimits, forms.Form):
    price = Number(0, MAX_COINS, label="Coins for one")


class CureForm(StatesLimits, forms.Form):
    stigma = forms.ModelChoiceField(
        Stigma.objects.none(), label="Stigma to cure", widget=forms.RadioSelect
    )

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data)
        curable = character.stigmas.filter(kind=Stigma.Kind.TEMPORARY)
        offer(self, "stigma", curable)
        self.initial["stigma"] = curable.first()

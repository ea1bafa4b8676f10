"""From an interaction to its answer.

Every answer is for the asker alone. What the table may see reaches the channel through the outbox,
as it does from a page, and so appears there once, in the log's order.
"""

import uuid
from urllib.parse import parse_qsl

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from accounts.models import User
from bot.asking import Ask, NotLinked
from bot.commands import COMMANDS, HANDLERS
from bot.messages import Button, Reply, plain
from bot.models import Offer
from bot.protocol import Incoming, Json, Outgoing
from campaigns.models import Entry
from campaigns.refusals import AgainstTheRules, Refused
from campaigns.text.names import name_key
from engine.log.locks import writing

MAX_SUGGESTIONS = 25
# Begins the id of a private reply's button. Any other button's id is its whole address.
OFFERED = "#"


def answer(interaction: Json, user: User | None) -> Json:
    try:
        ask = _read(interaction, user)
        if interaction["type"] == Incoming.TYPING:
            return _suggestions(ask)
        try:
            reply = _carry_out(ask)
        except AgainstTheRules as question:
            return _message(ask, _question(ask, str(question)))
        if interaction["data"].get("custom_id", "").startswith(OFFERED):
            return _in_place(_message(ask, reply))
        if interaction["type"] == Incoming.PRESS and not (reply.rows or reply.buttons):
            return {"type": Outgoing.NOTHING}
        return _message(ask, reply)
    except (Refused, PermissionDenied) as refusal:
        if interaction["type"] == Incoming.TYPING:
            return {"type": Outgoing.SUGGESTIONS, "data": {"choices": []}}
        why = str(refusal) if isinstance(refusal, NotLinked) else plain(refusal)
        return {"type": Outgoing.MESSAGE, "data": Reply([why]).as_private([])}


def _read(interaction: Json, user: User | None) -> Ask:
    data, once = interaction["data"], interaction["id"]
    if address := data.get("custom_id"):
        if address.startswith(OFFERED):
            # Each press is a new interaction, so it is the button that must act once.
            once, address = address, _offered(address, user)
        name, _, query = address.partition("?")
        options = dict(parse_qsl(query))
    else:
        given = (each for each in data.get("options", ()) if each["value"] is not False)
        name, options = data["name"], {each["name"]: str(each["value"]) for each in given}
    if name not in HANDLERS:
        raise Refused("This server does not know that. Its host can run discord_setup again.")
    return Ask(interaction, user, name, options, uuid.uuid5(uuid.NAMESPACE_URL, once))


def _offered(custom_id: str, user: User | None) -> str:
    _, offer_id, place = custom_id.split(OFFERED)
    fresh = Offer.objects.filter(at__gt=timezone.now() - Offer.KEPT_FOR)
    if not (offer := fresh.filter(pk=offer_id, user=user).first()):
        raise Refused("That button is too old. Give the command again.")
    return str(offer.buttons[int(place)])


def _carry_out(ask: Ask) -> Reply:
    """A repeat of what was done is refused, since things have changed, or finds its first entry."""
    try:
        result = HANDLERS[ask.name](ask)
    except Refused:
        seats = ask.linked.seats.filter(active=True) if ask.linked else ()
        if not (first := Entry.objects.filter(actor__in=seats, key=ask.key).first()):
            raise
        result = first
    return ask.told(result) if isinstance(result, Entry) else result


def _question(ask: Ask, question: str) -> Reply:
    options = ask.options | {"anyway": "on"}
    anyway = Button("Do it anyway", ask.name, main=True, **options)
    return Reply([plain(question)], [anyway, Button("Cancel", "cancel")])


def _message(ask: Ask, reply: Reply) -> Json:
    offer_id = ask.interaction["id"]
    if reply.buttons:
        with writing():
            Offer.objects.filter(at__lt=timezone.now() - Offer.KEPT_FOR).delete()
            values = {"user": ask.user, "buttons": [each.address for each in reply.buttons]}
            Offer.objects.update_or_create(values, pk=offer_id)
    ids = [f"{OFFERED}{offer_id}{OFFERED}{place}" for place in range(len(reply.buttons))]
    return {"type": Outgoing.MESSAGE, "data": reply.as_private(ids)}


def _in_place(answer: Json) -> Json:
    """It takes the place of the private reply whose button was pressed, and stays private."""
    del answer["data"]["flags"]
    return answer | {"type": Outgoing.EDIT}


def _suggestions(ask: Ask) -> Json:
    name = next(each["name"] for each in ask.interaction["data"]["options"] if each.get("focused"))
    typed = name_key(ask.options.pop(name))
    option = COMMANDS[ask.name].options.get(name)
    labels: dict[str, str] = {}
    for each in option.suggest(ask) if option and option.suggest else ():
        if typed in name_key(each.name):
            labels.setdefault(each.value, each.label)
    choices = [{"name": label, "value": value} for value, label in labels.items()]
    return {"type": Outgoing.SUGGESTIONS, "data": {"choices": choices[:MAX_SUGGESTIONS]}}

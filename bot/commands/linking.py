"""Who is who, and which campaign a channel is for."""

from http import HTTPStatus

from django.conf import settings
from django.utils import timezone

from bot import api
from bot.asking import Ask
from bot.channel.keeping import keep_up
from bot.messages import Reply, bold
from bot.models import Link
from bot.picking import Suggestion, pick
from bot.protocol import sender_of
from bot.registry import Option, command
from campaigns.models import Member
from campaigns.refusals import Refused
from campaigns.text.names import printable
from engine import access
from engine.log.locks import holding, writing
from herald import actions, discord
from herald.models import DiscordAccount, Webhook

# The types of channel that are threads. A thread uses a webhook of the channel that it is in.
THREADS = (10, 11, 12)


@command(
    "Link your Discord account to your account at the table",
    Option("code", "The code from Settings, Play from Discord", required=True),
)
def link(ask: Ask) -> Reply:
    sender = sender_of(ask.interaction)
    with writing():
        found = Link.objects.select_for_update().filter(code=printable(ask["code"]).upper()).first()
        if not (found and (found.code_is_good or found.discord_id == sender["id"])):
            raise Refused("That code is wrong, used or too old. Get a new one on the web.")
        for earlier in Link.objects.filter(discord_id=sender["id"]).exclude(pk=found.pk):
            earlier.undo()
        found.discord_id, found.discord_name = sender["id"], sender["username"]
        found.code_until = timezone.now()
        found.save()
        DiscordAccount.objects.update_or_create({"discord_id": sender["id"]}, user=found.user)
    return Reply([f"You now play as {bold(found.user.username)}. Try `/sheet`."])


def _campaigns(ask: Ask) -> list[Suggestion[Member]]:
    seats = ask.user.seats.filter(is_gm=True, active=True, campaign__deleted=False)
    in_play = seats.filter(campaign__finished=False).select_related("campaign")
    return [Suggestion(gm, str(gm.campaign_id), gm.campaign.name) for gm in in_play]


@command(
    "For GMs: play a campaign in this channel or thread",
    Option("campaign", "Which one, if you run several", suggest=_campaigns),
)
def here(ask: Ask) -> Reply:
    if not (seats := _campaigns(ask)):
        raise Refused("Only a GM can do that, and you run no campaign.")
    if len(seats) > 1 and not ask["campaign"]:
        raise Refused("You run several campaigns. Add the campaign option, and pick one.")
    gm = pick(ask["campaign"], seats) if ask["campaign"] else seats[0].thing
    place = ask.interaction["channel"]
    thread = place["id"] if place["type"] in THREADS else ""
    url = _webhook_of(place["parent_id"] if thread else place["id"])
    for other in Webhook.objects.filter(channel=place["id"]).exclude(campaign=gm.campaign):
        _untie(ask, other)
    values = {"url": url, "thread": thread, "channel": place["id"]}
    actions.connect_discord(ask.intent_of(gm), values)
    with holding(gm.campaign_id):
        keep_up(ask.hook)
    return Reply([f"{bold(gm.campaign)} is now played here. Each player starts with `/link`."])


def _untie(ask: Ask, hook: Webhook) -> None:
    gm = access.seat(ask.user, hook.campaign_id)
    if hook.campaign.finished or hook.campaign.deleted:
        with writing():
            hook.delete()
    elif gm and gm.is_gm:
        actions.disconnect_discord(ask.intent_of(gm))
    else:
        raise Refused("Another GM’s campaign is played here. Use another channel or a thread.")


def _webhook_of(channel_id: str) -> str:
    """A channel may have only a few webhooks, so all its threads share ours."""
    path = f"/channels/{channel_id}/webhooks"
    try:
        ours = (h for h in api.call("GET", path) if h["application_id"] == settings.DISCORD_APP)
        hook = next(ours, None) or api.call("POST", path, {"name": discord.SENDER_NAME})
    except api.DiscordError as error:
        if error.status != HTTPStatus.FORBIDDEN:
            raise
        raise Refused(
            "In this channel’s permissions, allow the app View Channel and Manage Webhooks."
        ) from None
    return f"https://discord.com/api/webhooks/{hook['id']}/{hook['token']}"

from django.conf import settings

from accounts.queries import lookup
from bot.channel import fights, games
from bot.messages import Reply
from campaigns.models import Member
from engine.log.open_entry import OpenEntry
from herald import outbox
from herald.models import Webhook
from sheets.models import Character

# Begins the key of each message that is kept here. Other apps keep messages too.
OURS = "bot "
_SHOWN_MODELS = ("encounters.", "sheets.call", "community.game", "community.signup")


def follow(entry: OpenEntry) -> None:
    if not (settings.DISCORD_APP and _may_change_them(entry)):
        return
    hook = lookup(Webhook, campaign=entry.campaign.pk, stopped=False)
    if hook and hook.channel:
        keep_up(hook)


def _may_change_them(entry: OpenEntry) -> bool:
    """Asked first, so that other entries cost no query."""
    if entry.record.may_change_anything:
        return True
    return any(each.fighting_in for each in entry.known(Character)) or any(
        change.model.startswith(_SHOWN_MODELS) or "fate" in change.altered
        for change in entry.changes
    )


def keep_up(hook: Webhook) -> None:
    table = Member.spectator(hook.campaign)
    posts = hook.outbox.filter(key__startswith=OURS).exclude(components=[])
    shown = [key.removeprefix(OURS) for key in posts.values_list("key", flat=True)]

    def ids_of(kind: str) -> list[str]:
        return [key.removeprefix(f"{kind} ") for key in shown if key.startswith(f"{kind} ")]

    # A reply with nothing in it takes its message away.
    wanted = dict.fromkeys(shown, Reply())
    wanted.update(fights.messages(table, ids_of("fight")))
    wanted.update(fights.other_rolls(table))
    if hook.campaign.is_home:
        wanted.update(games.announcements(table, ids_of("game")))
    for key, reply in wanted.items():
        addresses = [button.address for button in reply.buttons]
        outbox.keep(hook, OURS + key, reply.content, reply.components(addresses))

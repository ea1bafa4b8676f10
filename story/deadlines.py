"""Reminding a player whose time is running out, and playing for them once it has.

Nobody misses a deadline without a reminder and time to act on it. So after the server has been off
for a week, players are reminded, and nothing is done for them until that time is up.
"""

import contextlib
import logging
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timeuntil

from campaigns.models import Campaign, Member
from campaigns.refusals import Refused
from encounters.actions import attacks, running, turn
from encounters.models import Combatant, Defence
from engine.log.intent import Intent
from engine.log.locks import holding
from notices import inbox
from notices.models import Kind
from sheets.actions import ability_tests, out_of_action
from sheets.models import Call, Character
from story import actions, awaited
from story.awaited import Timed, Wait
from story.models import Ask, Deadline, Reminder

# Whatever is later than this fell due while the server was off.
LATE = timedelta(minutes=15)

logger = logging.getLogger(__name__)


def keep_all() -> None:
    with_deadline, reminded = (model.objects.values("campaign") for model in (Deadline, Reminder))
    campaigns = Campaign.objects.filter(Q(pk__in=with_deadline) | Q(pk__in=reminded), deleted=False)
    for campaign in campaigns:
        try:
            # Most often nothing is due, which is found out without the campaign's lock.
            if _is_anything_due(campaign):
                _keep(campaign.pk)
        except Refused as refusal:
            logger.warning("A deadline in %s could not be kept: %s", campaign.pk, refusal)


def _is_anything_due(campaign: Campaign) -> bool:
    now, (near, reminders) = timezone.now(), _near(campaign)
    return near.keys() != reminders.keys() or any(each.due <= now for each in reminders.values())


def _near(campaign: Campaign) -> tuple[dict[str, Timed], dict[str, Reminder]]:
    now = timezone.now()
    near = {t.key: t for t in awaited.timed(campaign) if t.due and t.due - t.notice <= now}
    return near, {each.key: each for each in Reminder.objects.filter(campaign=campaign)}


def _keep(campaign_id: UUID) -> None:
    """Everything is read again under the lock, so of two workers only the first finds work."""
    with holding(campaign_id) as campaign:
        now, (near, reminders) = timezone.now(), _near(campaign)
        for key in reminders.keys() - near.keys():
            _forget(reminders[key])
        for key, timed in near.items():
            if not (reminder := reminders.get(key)):
                # A reminder that is late still gives its full notice.
                full = now + timed.notice
                due = timed.due if timed.due and timed.due + LATE >= full else full
                _remind(Reminder(campaign=campaign, key=key), timed.wait, due)
            elif reminder.due + LATE < now and not reminder.is_postponed:
                # Only once, or a server that is on for an hour a day would never move the game on.
                reminder.is_postponed = True
                _remind(reminder, timed.wait, now + timed.notice)
            elif reminder.due <= now:
                _forget(reminder)
                # If it is refused, the wait gets a new reminder, and holds up no other deadline.
                with contextlib.suppress(Refused), transaction.atomic():
                    _play_for(campaign, timed.wait)
                    # That may have ended other waits, so they are left to the next round.
                    return


def _remind(reminder: Reminder, wait: Wait, due: datetime) -> None:
    reminder.due = due
    reminder.save()
    left = timeuntil(due + timedelta(minutes=1), timezone.now(), depth=1)
    inbox.tell(
        Member.objects.filter(pk__in=[wait.member_id]),
        Kind.REMINDER,
        f"{wait.text}: about {left} left",
        reverse("story:index", args=[reminder.campaign_id]),
        key=_notice_key(reminder),
        audience=wait.audience,
    )


def _forget(reminder: Reminder) -> None:
    inbox.clear(_notice_key(reminder))
    reminder.delete()


def _notice_key(reminder: Reminder) -> str:
    return f"reminder-{reminder.key}"


def _play_for(campaign: Campaign, wait: Wait) -> None:
    """By the action that a GM would use, in a GM's name."""
    gm = campaign.members.filter(active=True, is_gm=True).select_related("user").earliest("pk")
    outcome = "Play goes on without them" if wait.kind == Kind.TURN else "The roll is made for them"
    actions.miss_deadline(Intent(gm), wait.who, outcome, wait.audience)
    intent = Intent(gm)
    match row := wait.model._default_manager.get(pk=wait.pk):
        case Defence():
            attacks.defend(intent, row)
        case Call():
            ability_tests.answer_tests(intent, [row])
        case Combatant() if row.awaits_initiative:
            running.roll_initiative(intent, [row])
        case Combatant():
            turn.finish_turn(intent, row)
        case Character():
            out_of_action.roll_out_of_action(intent, row)
        case Ask():
            actions.pass_ask(intent, row)

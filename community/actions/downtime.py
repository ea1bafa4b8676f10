"""Between games: days of downtime, and paying each other."""

from campaigns.models import TABLE, Tag
from campaigns.refusals import Refused
from community import approval
from community.models import Downtime
from community.models.town import MAX_DOWNTIME
from engine.access import Permission, owner_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from sheets.models import Character
from sheets.steps import kit, wounds
from world.models import Clock, Page

ORGANISER = Permission(
    lambda member, _: member.is_gm and member.campaign.is_home, "Only an organiser can do that."
)


@action(ORGANISER)
def grant_downtime(entry: OpenEntry, days: int, character: Character | None = None) -> None:
    """To one character, or else to everyone who is in town and accepted."""
    in_town = Character.objects.living().filter(campaign=entry.campaign, review=None)
    whom = in_town.filter(pk=character.pk) if character else in_town
    if not (granted := entry.read_all(whom)):
        raise Refused("Downtime is for the living who are in town, once they are accepted.")
    held = entry.read_all(Downtime.objects.filter(character__in=whom))
    for downtime in held:
        entry.update(downtime, days=min(MAX_DOWNTIME, downtime.days + days))
    have_some = {each.character_id for each in held}
    new = [Downtime(character=each, days=days) for each in granted if each.pk not in have_some]
    entry.create_all(Downtime, new)
    entry.say(character or "Everyone in town", f"gains {_days(days)} of downtime")


@action(owner_of("character"))
def spend_downtime(
    entry: OpenEntry, character: Character, days: int, project: Clock | None, words: str = ""
) -> None:
    """Each day fills one segment of a project's clock."""
    _check_in_town(entry, character)
    downtime = next(iter(entry.read_all(Downtime.objects.filter(character=character))), None)
    if not downtime or downtime.days < days:
        raise Refused(f"{character} has {_days(downtime.days if downtime else 0)} of downtime.")
    entry.update(downtime, days=downtime.days - days)
    if not project:
        entry.say(character, f"spends {_days(days)}: {words}", tag=Tag.TOWN)
        return
    if project not in projects_of(character):
        raise Refused(f"{project} is not a project that {character} can work on.")
    if days > (left := project.segments - project.filled):
        raise Refused(f"{project} needs only {_days(left)} more.")
    entry.update(project, filled=project.filled + days)
    entry.rely_on(project, "is_shown")
    entry.say(
        character, f"spends {_days(days)} on {project}", project.progress, words, tag=Tag.TOWN
    )
    if project.is_full:
        entry.say(project, "is finished", tag=Tag.QUEST, audience=TABLE)


@action(owner_of("character"))
def pay_character(entry: OpenEntry, character: Character, to: Character, coins: int) -> None:
    for each in (character, to):
        _check_in_town(entry, each)
    if to == character:
        raise Refused(f"{to} already has those coins.")
    paid = kit.add_coins(entry, character, -coins)
    kit.add_coins(entry, to, coins)
    entry.say(character, f"pays {to} {kit.coins(coins)}", paid)


def projects_of(character: Character) -> list[Clock]:
    """The unfinished clocks that all may see, on their own sheet or on an open quest."""
    clocks = Clock.objects.filter(campaign=character.campaign_id, is_shown=True)
    quests = clocks.filter(page__is_open=True, page__status=Page.Status.OPEN)
    return [each for each in clocks.filter(character=character) | quests if not each.is_full]


def _check_in_town(entry: OpenEntry, character: Character) -> None:
    if not entry.campaign.is_home:
        raise Refused("That is for between games, in a community’s town.")
    wounds.check_alive(character)
    approval.check_accepted(character)


def _days(count: int) -> str:
    return f"{count or 'no'} day{'s' * (count != 1)}"

"""Who may join a home's roster: the limit for each player, and the wait for an organiser."""

from collections.abc import Iterator

from campaigns.models import Campaign, Change, Tag
from campaigns.refusals import Refused
from community.models import OfferedPage, Review
from engine.live import revisions
from engine.live.revisions import Rows
from engine.log.open_entry import OpenEntry
from notices.inbox import Standing
from notices.models import Kind
from rules.house_rules import HouseRules
from sheets.models import Character, Item, Stash, StashedItem
from sheets.steps.arrivals import Origin


def admit(entry: OpenEntry, character: Character, origin: Origin) -> None:
    """A character who is made in a game will come home too, so the home's rules hold there."""
    here = entry.campaign
    if not (home := here if here.is_home else here.home):
        return
    # The organisers' party is only those whom they pick, or their screen would hold hundreds.
    entry.update(character, benched=here.is_home)
    if not _is_by_organiser(entry):
        _check_limit(home, character)
        if _needs_review(home.house_rules, origin):
            origin = origin if here.is_home else Origin.IN_A_GAME
            entry.create(Review(character=character, origin=origin))
            entry.say(character, "waits for an organiser’s approval", tag=Tag.ROUTINE)
            return
    if here.is_home:
        welcome(entry, character)


def _needs_review(rules: HouseRules, origin: Origin) -> bool:
    """Typing in a new character would be a way round whatever is reserved to GMs."""
    is_reserved = not (rules.players_edit_sheets and rules.players_level_up)
    return rules.needs_approval or (is_reserved and origin in (Origin.TYPED, Origin.IMPORTED))


def welcome(entry: OpenEntry, character: Character) -> None:
    entry.say(character, "joins the roster", tag=Tag.TOWN)


def check_accepted(character: Character) -> None:
    if Review.objects.filter(character=character).exists():
        raise Refused(f"{character} still waits for an organiser’s approval.")


def keep_rules(entry: OpenEntry) -> None:
    """A follower, since restoring, unretiring and Undo are all ways past the limit, and every kind
    of gift is a way to pass on what was typed in."""
    here = entry.campaign
    if not (here.is_home or here.home_id) or _is_by_organiser(entry):
        return
    changes = entry.changes
    for change in filter(_is_return, changes):
        _check_limit(here.home or here, entry.read(Character, change.row))
    if entry.undoes:
        _check_not_from_draft(entry)
    elif here.is_home or not (entry.member.is_gm or entry.house_rules.players_edit_sheets):
        _check_trade(changes)


def _check_not_from_draft(entry: OpenEntry) -> None:
    """An Undo could bring back what a player took off the sheet before the organisers looked."""
    accepted = Change.objects.filter(
        character__in={change.character for change in entry.changes},
        model=Review._meta.label_lower,
        after__isnull=True,
        entry__gt=min(each.pk for each in entry.undoes),
        entry__undone_by=None,
    )
    if accepted.exists():
        raise Refused("That was before the character was accepted. Ask an organiser to undo it.")


def _check_trade(changes: list[Change]) -> None:
    holders = {holder for change in changes for holder in _holders(change)}
    if len(holders) > 1:
        waiting = Review.objects.filter(character__in=[each for each in holders if each])
        if review := waiting.first():
            raise Refused(f"{review.character} cannot trade until an organiser accepts them.")


def follow_reviews(entry: OpenEntry) -> None:
    """Where edits are reserved, a sheet has other buttons while it is under review."""
    for change in entry.changes:
        if change.model_class is Review and not (change.before and change.after):
            own = Rows(Character, own=True, counters=())
            revisions.touch([entry.campaign], own, entry.record, change.character)


def waiting_on(campaign: Campaign) -> Iterator[Standing]:
    """The notices of a home: reviews and offered pages."""
    if not campaign.is_home:
        return
    organisers = list(campaign.members.filter(active=True, is_gm=True).values_list("pk", flat=True))
    reviews = Review.objects.filter(campaign=campaign, character__in=Character.objects.living())
    for review in reviews.select_related("character"):
        character, url = review.character, review.get_absolute_url()
        if not review.is_sent_back:
            told = (f"review-{review.pk}", f"{character} waits for approval", url)
            yield from (Standing(pk, Kind.APPROVAL, *told, review.audience) for pk in organisers)
        elif character.owner_id:
            told = (
                f"sent-back-{review.pk}",
                f"{character} was sent back: {review.note}"[:200],
                url,
            )
            yield Standing(character.owner_id, Kind.APPROVAL, *told, review.audience)
    for offer in OfferedPage.objects.filter(campaign=campaign).select_related("page"):
        text = f"{offer.page} is offered to the shared world"
        told = (f"offer-{offer.pk}", text, offer.page.get_absolute_url())
        yield from (Standing(pk, Kind.APPROVAL, *told, offer.audience) for pk in organisers)


def count_kept(home: Campaign, user_id: int | None) -> int:
    return Character.objects.of_roster(home).living().filter(owner__user=user_id).count()


def _check_limit(home: Campaign, character: Character) -> None:
    limit, user_id = home.house_rules.characters_each, character.owner and character.owner.user_id
    if limit and user_id and count_kept(home, user_id) > limit:
        raise Refused(
            f"{home} allows each player {limit} character{'s' * (limit > 1)}. Retire one first."
        )


def _is_by_organiser(entry: OpenEntry) -> bool:
    return entry.campaign.is_home and entry.member.is_gm


def _is_return(change: Change) -> bool:
    if change.model_class is not Character or not (change.before and change.after):
        return False
    return any(
        change.before.get(name) and not change.after[name] for name in ("retired", "deleted")
    )


def _holders(change: Change) -> set[str]:
    """The characters whose things or coins it changes. The stash is a blank."""
    model, before = change.model_class, change.before or {}
    if model in (Stash, StashedItem):
        return {""}
    if model is Item:
        return {str(change.character), before.get("character_id", str(change.character))}
    return {str(change.row)} if model is Character and "coins" in change.altered else set()

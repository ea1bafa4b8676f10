"""Typing a link, tapping one, and finding those that lead to something."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from campaigns.actions import talk
from campaigns.models import Entry, Member, RollTable
from campaigns.refusals import Gone, Refused
from campaigns.text import links
from campaigns.text.names import name_key, printable
from encounters.actions import preparing
from encounters.actions.alone import pick_a_fight
from encounters.alone import plays_alone
from encounters.models import Encounter
from engine import access
from engine.log.intent import Intent
from engine.web.shortcuts import announce, dialog, go_to, intent, posted
from rules.consequences import Consequence
from rules.effects import Borne
from sheets.actions import ability_tests
from sheets.actions.effects import give_effect
from sheets.forms.party import PartyForm
from sheets.models import Character
from world.actions.cues import inflict, meet_foes
from world.actions.loot import Find, find_loot
from world.live_text import cues, suggestions
from world.live_text.cues import Dice, Foes, Found, Heading, Stall, Test
from world.live_text.directory import Directory, Title
from world.models import Page
from world.views.dialogs import live_dialog


@require_GET
def suggest(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    typed = printable(request.GET.get("q", "")[: links.MAX_LENGTH])
    found = suggestions.matching(typed, Directory(member.campaign, member))
    return render(request, "world/suggestions.html", {"suggestions": found})


@require_POST
def follow(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Act where no choice is left. Otherwise lead to the usual dialog, filled in."""
    member = access.member(request, campaign_id)
    target = printable(request.POST.get("to", "")[: 2 * links.MAX_LENGTH])
    # A day's event names its travellers, who are meant unless the GM has picked someone.
    keys = request.POST.getlist("characters") or request.POST.get("travellers", "").split()
    picked = {"characters": keys}
    directory = Directory(member.campaign, member)
    cue = cues.read(target, directory)
    # A player's buttons send only these, so anything else would be a guess at a name.
    is_named = isinstance(cue, RollTable) and name_key(cue) == name_key(target)
    if not (member.is_gm or is_named or isinstance(cue, Dice)):
        raise Gone
    if isinstance(cue, Test | Consequence | Foes) and (lone := _lone_character(member, keys)):
        return announce(_befall(intent(request, member), lone, cue))
    match cue:
        case (Title() as page) | Heading(page):
            if page.pk in directory.shared:
                return go_to(request, f"{directory.index_url}?page={page.pk}")
            return _to("world:read", page.pk)
        case Character():
            return go_to(request, cue)
        case Dice():
            return announce(talk.roll_dice(intent(request, member), cue.text))
        case RollTable():
            return announce(talk.roll_table(intent(request, member), cue))
        case Test(roll, cost) if cost:
            test = (_picked(member, keys), roll.ability, roll.modifier, roll.edge)
            how = intent(request, member)
            return announce(ability_tests.call_test(how, *test, consequence=str(cost)))
        case Test(roll):
            asked = {"ability": roll.ability, "modifier": roll.modifier, "edge": roll.edge}
            return _to("sheets:call_test", campaign_id, **asked, **picked)
        case Consequence():
            return _pay(request, member, cue, picked)
        case Borne(name, effect):
            return announce(
                give_effect(intent(request, member), _picked(member, keys), name, str(effect))
            )
        case Foes():
            return _to("world:meet", campaign_id, to=target, **picked)
        case Found(thing, coins):
            finds = [Find(*thing)] if thing else []
            return announce(find_loot(intent(request, member), finds, coins))
        case Stall(name, wares):
            return _to("world:shop", campaign_id, name=name, wares=wares)
        case Encounter(state=Encounter.State.PREPARED):
            return _to("encounters:start", cue.pk)
        case Encounter():
            return go_to(request, cue)
    return _to("world:new", campaign_id, title=target)


def meet(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    foes = cues.read(request.GET.get("to", "")[: links.MAX_LENGTH], Directory(gm.campaign, gm))
    if not isinstance(foes, Foes):
        raise Refused("The bestiary has no such creature.")
    free = list(Character.objects.party(campaign_id).filter(fighting_in=None))
    running = Encounter.objects.filter(campaign=gm.campaign, state=Encounter.State.RUNNING)
    fights = {str(fight.pk): fight for fight in running.order_by("name")}
    if "join" in request.POST:
        if not (fight := fights.get(request.POST["join"])):
            raise Refused("That fight is no longer running.")
        return announce(preparing.add_foes(intent(request, gm), fight, foes.creature, foes.count))
    # With everyone in a fight, there is nobody to ask about.
    picked = request.GET.getlist("characters") if free or not fights else None
    form = PartyForm(posted(request), free, picked)
    if "later" in request.POST or form.is_valid():
        who = [] if "later" in request.POST else form.cleaned_data["characters"]
        return announce(meet_foes(intent(request, gm), foes.creature, foes.count, who))
    title = f"{foes.count} × {foes.creature}"
    return dialog(request, form, title, template="world/meet.html", fights=fights.values())


@require_GET
def backlinks(request: HttpRequest, page_id: UUID) -> HttpResponse:
    member, page = access.visible(request, Page, page_id)
    return live_dialog(request, member, "backlinks_dialog", page.pk)


@require_GET
def mentions(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.visible(request, Character, character_id)
    return live_dialog(request, member, "mentions_dialog", character.pk)


def _lone_character(gm: Member, keys: list[str]) -> Character | None:
    """The only one who can be meant, if the viewer plays them with no GM. Then no dialog asks."""
    party = _meant(gm, keys)
    return party[0] if len(party) == 1 and plays_alone(gm, party[0]) else None


def _befall(how: Intent, character: Character, cue: Test | Consequence | Foes) -> Entry:
    if isinstance(cue, Foes):
        if fight := Encounter.objects.filter(pk__in=[character.fighting_in]).first():
            return preparing.add_foes(how, fight, cue.creature, cue.count)
        return pick_a_fight(how, [character], cue.creature, cue.count)
    if isinstance(cue, Test):
        test = (cue.roll.ability, cue.roll.modifier, cue.roll.edge)
        return ability_tests.call_test(how, [character], *test, consequence=str(cue.cost))
    return inflict(how, [character], str(cue))


def _pay(
    request: HttpRequest, gm: Member, cost: Consequence, picked: dict[str, list[str]]
) -> HttpResponse:
    if cost == Consequence(damage=cost.damage):
        return _to("sheets:party_damage", gm.campaign_id, amount=cost.damage, **picked)
    if cost == Consequence(corruption=cost.corruption, is_permanent=cost.is_permanent):
        source = "permanent" if cost.is_permanent else "temporary"
        given = {"amount": cost.corruption, "source": source}
        return _to("sheets:party_gain", gm.campaign_id, **given, **picked)
    return announce(inflict(intent(request, gm), _picked(gm, picked["characters"]), str(cost)))


def _meant(gm: Member, keys: list[str]) -> list[Character]:
    """With none picked, tonight's whole party."""
    party = Character.objects.party(gm.campaign_id)
    return [each for each in party if not keys or str(each.pk) in keys]


def _picked(gm: Member, keys: list[str]) -> list[Character]:
    if not (picked := _meant(gm, keys)):
        raise Refused("Nobody is in tonight’s party. Invite players, or look on the bench.")
    return picked


def _to(name: str, pk: UUID, /, **query: object) -> HttpResponse:
    return redirect(reverse(name, args=[pk], query=query))

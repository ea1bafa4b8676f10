"""A game's page, and all that is done on it."""

from uuid import UUID, uuid5

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaigns.beginnings import BEGINNINGS
from community import running, sign_ups
from community.access import ITS_GM, ITS_GM_OR_ORGANISER, RUNS_GAMES
from community.access import member as home_member
from community.actions import sign_ups as actions
from community.forms.games import CharacterForm, EndGameForm, GameForm, HandOverForm, NewGameForm
from community.models import Game
from community.seats import Seats
from engine import access
from engine.log.intent import Intent
from engine.web.shortcuts import announce, checked, dialog, go_to, intent, key, posted


@require_GET
def page(request: HttpRequest, game_id: UUID) -> HttpResponse:
    member, game = access.visible(request, Game, game_id)
    seat = access.seat(access.user(request), game.pk)
    context = {
        "member": member,
        "game": game,
        "seats": Seats(game, member),
        "seat_there": seat if seat and not seat.campaign.deleted else None,
        "is_open": game.is_current and not member.campaign.finished,
    }
    return render(request, "community/game.html", context)


def new(request: HttpRequest, home_id: UUID) -> HttpResponse:
    member = home_member(request, home_id)
    RUNS_GAMES.check(member, {})
    form = NewGameForm(posted(request))
    if form.is_valid():
        beginning = BEGINNINGS.get(form.cleaned_data.pop("beginning"))
        gm = running.post(intent(request, member), form.cleaned_data)
        if beginning:
            beginning.begin(Intent(gm, key=uuid5(key(request), "beginning")))
        return go_to(request, "community:game", gm.campaign_id)
    return dialog(request, form, "Offer a game", "Offer it")


def edit(request: HttpRequest, game_id: UUID) -> HttpResponse:
    member, game = access.visible(request, Game, game_id)
    ITS_GM.check(member, {"game": game})
    form = GameForm(posted(request), game)
    if form.is_valid():
        return announce(running.edit(intent(request, member), game, form.changes))
    return dialog(request, form, f"Edit {game}")


def sign_up(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """Someone with one character is not asked which."""
    member, game = access.visible(request, Game, game_id)
    own = sign_ups.characters_for(member)
    if request.method == "POST":
        chosen = checked(CharacterForm(request.POST))["character"]
        if chosen or len(own) == 1:
            return announce(actions.sign_up(intent(request, member), game, chosen or own[0].pk))
    context = {
        "title": "Who goes?",
        "member": member,
        "choices": [(each, sign_ups.why_not_sign_up(each, game)) for each in own],
    }
    return render(request, "community/sign_up.html", context)


@require_POST
def set_out(request: HttpRequest, game_id: UUID) -> HttpResponse:
    member, game = access.visible(request, Game, game_id)
    running.set_out(intent(request, member), game)
    for place in Seats(game, member).taken:
        if place.why_not_go:
            text = f"{place.sign_up} {place.why_not_go}, and stays behind with a seat kept."
            messages.info(request, text)
            return go_to(request, game)
    return go_to(request, "encounters:screen", game.pk)


def end(request: HttpRequest, game_id: UUID) -> HttpResponse:
    member, game = access.visible(request, Game, game_id)
    ITS_GM.check(member, {"game": game})
    form = EndGameForm(posted(request))
    if form.is_valid():
        running.end(intent(request, member), game, **form.cleaned_data)
        return go_to(request, game)
    lead = "The characters go home with all that they gained and lost. This cannot be undone."
    return dialog(request, form, f"End {game}", "End the game", lead=lead)


def hand_over(request: HttpRequest, game_id: UUID) -> HttpResponse:
    member, game = access.visible(request, Game, game_id)
    ITS_GM_OR_ORGANISER.check(member, {"game": game})
    form = HandOverForm(posted(request), game)
    if form.is_valid():
        gm = form.cleaned_data["member"]
        return announce(running.hand_over(intent(request, member), game, gm))
    lead = "They get its prep and its secrets, and its GM loses them. Both logs will say so."
    return dialog(request, form, f"Give {game} to another GM", "Give the game", lead=lead)


@require_POST
def call_home(request: HttpRequest, game_id: UUID) -> HttpResponse:
    member, game = access.visible(request, Game, game_id)
    return announce(running.call_home(intent(request, member), game))

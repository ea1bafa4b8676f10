"""Finishing the reply to an action, whether it was carried out or stopped."""

from http import HTTPStatus
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import reswap, retarget

from campaigns import access
from campaigns.live.hub import hub
from campaigns.live.open_page import OpenPage
from campaigns.log.outline import gist
from campaigns.log.reversal import InTheWay
from campaigns.refusals import AgainstTheRules, NothingChanged, Refused
from campaigns.web.shortcuts import Announcement, done, is_htmx
from rules.rollers import DiceWanted


class RegionsMiddleware(MiddlewareMixin):
    """Adds the regions that an action changed to its reply, if the page said which it shows."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        page = request.headers.get("Polarhack-Page")
        if not (page and isinstance(response, Announcement) and response.entry.moved_revisions):
            return response
        hub.give_way(response.entry.campaign_id)
        # The action may have changed the seat or the campaign, so they are read again.
        if viewer := access.seat(access.user(request), response.entry.campaign_id):
            response.write(OpenPage(QueryDict(page)).after(response.entry, viewer))
        return response


class RefusalMiddleware(MiddlewareMixin):
    """Turns an action that stopped into a message, or a question that sends it again."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        match error:
            case NothingChanged():
                return done()
            case DiceWanted():
                answers = ("roll-faces", "roll-given", "roll-finish")
                typed = request.POST.get("roll-faces", "") if error.problem else ""
                return _ask(request, "own_dice", answers, wanted=error, typed=typed)
            case AgainstTheRules():
                return _ask(request, "anyway", ("roll-anyway",), reason=error)
            case InTheWay():
                return _ask_to_undo_more(request, error)
            case PermissionDenied():
                if is_htmx(request):
                    return _tell(str(error) or "You may not do that.", HTTPStatus.FORBIDDEN)
            case Refused():
                return _tell(str(error), HTTPStatus.CONFLICT)
        return None


def _tell(message: str, status: HTTPStatus) -> HttpResponse:
    response = HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    return reswap(response, "none")


def _ask(
    request: HttpRequest, question: str, answers: tuple[str, ...], **context: Any
) -> HttpResponse:
    context["resent"] = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in answers
    ]
    template = f"dialogs/questions.html#{question}"
    response = render(request, template, context, status=HTTPStatus.CONFLICT)
    return reswap(retarget(response, "#question"), "innerHTML")


def _ask_to_undo_more(request: HttpRequest, error: InTheWay) -> HttpResponse:
    viewer = access.member(request, error.entries[0].campaign_id)
    seen = ([x for x in each.all_lines if viewer.hears(x.audience)] for each in error.entries)
    headlines = [gist(lines) for lines in seen if lines]
    also = [entry.public_id for entry in error.entries] if viewer.is_gm else []
    return _ask(request, "in_the_way", ("also",), headlines=headlines, also=also)

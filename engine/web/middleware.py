"""The reply to an action, whether it was carried out, stopped, or sent a second time."""

from http import HTTPStatus
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget

from accounts.queries import lookup
from campaigns.models import Entry, Receipt
from campaigns.refusals import AgainstTheRules, NothingChanged, Refused
from engine import access
from engine.live.hub import hub
from engine.live.open_page import OpenPage
from engine.log.locks import writing
from engine.log.outline import gist
from engine.log.reversal import InTheWay
from engine.web.shortcuts import Announcement, announce, done, is_htmx, key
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


class IdempotencyMiddleware(MiddlewareMixin):
    """A request that is sent again with its `Idempotency-Key` gets its first answer.

    Most requests leave a log entry under their key, and the rest leave a receipt.

    A receipt answers before the view runs. An entry is found by the action, under the campaign's
    lock, or here if the view stops short of it because the first request changed its rows.
    Looking afterwards also covers a repeat that arrives while the first is still running.
    """

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        return _from_receipt(request) if _has_key(request) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not (request.resolver_match and _has_key(request)):
            return response
        if 400 <= response.status_code < 500:
            return _from_receipt(request) or _from_entry(request) or response
        location = response.get("HX-Redirect") or response.get("Location", "")
        if location or ("Polarhack-Done" in response and not response.content):
            keep_receipt(request, location=location, reloads_page="HX-Redirect" in response)
        return response


def keep_receipt(request: HttpRequest, **answer: Any) -> bool:
    """Whether this is the key's first use. A view that writes without an action asks this
    in its own transaction."""
    with writing():
        Receipt.objects.filter(at__lt=timezone.now() - Receipt.KEPT_FOR).delete()
        _, is_first = Receipt.objects.get_or_create(answer, user=request.user, key=key(request))
    return is_first


def _has_key(request: HttpRequest) -> bool:
    is_keyed = request.method == "POST" and bool(request.headers.get("Idempotency-Key"))
    return is_keyed and request.user.is_authenticated


def _from_receipt(request: HttpRequest) -> HttpResponse | None:
    if receipt := lookup(Receipt, user=access.user(request).pk, key=key(request)):
        if receipt.reloads_page:
            return HttpResponseClientRedirect(receipt.location)
        return HttpResponseRedirect(receipt.location) if receipt.location else done()
    return None


def _from_entry(request: HttpRequest) -> HttpResponse | None:
    entries = Entry.objects.filter(actor__user=access.user(request), key=key(request))
    entry = entries.select_related("actor__campaign").first()
    if entry is None or entry.actor is None:
        return None
    # Someone who has lost their seat, or their GM's role, learns only that it was done.
    still_sees_it = entry.actor.active and entry.is_seen_by(entry.actor)
    return announce(entry) if still_sees_it else done()

"""What views share: from a request to an intent, and from an entry or a form to a response."""

import uuid
from collections.abc import Callable, Iterable, Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import register_converter
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, reswap

from campaigns.models import Entry, Member
from campaigns.refusals import Refused
from engine import access
from engine.access import Row
from engine.log import rendering
from engine.log.intent import Adjustment, Intent
from engine.web.fields import RollOptionsForm

# The roll options that bear on the chances that a page shows.
CHANCE_OPTIONS = ("roll-advantage", "roll-disadvantage", "roll-modifier")


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def key(request: HttpRequest) -> uuid.UUID:
    """A request that is sent again carries the same key, and acts once."""
    given = request.headers.get("Idempotency-Key")
    return uuid.uuid5(uuid.NAMESPACE_OID, given) if given else uuid.uuid4()


def intent(request: HttpRequest, member: Member) -> Intent:
    options = RollOptionsForm(request.POST)
    chosen = checked(options)
    return Intent(
        member,
        key=key(request),
        roller=options.roller(),
        adjustment=options.adjustment(),
        own_dice=chosen["own_dice"],
        secret=chosen["secret"],
        narration=chosen["narration"],
        anyway=chosen["anyway"],
        post=chosen["post"],
    )


def checked(form: forms.BaseForm) -> dict[str, Any]:
    """The values of a form that has no place of its own to show errors."""
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Refused(f"{form[name].label}: {errors[0]}" if name in form.fields else errors[0])
    return form.cleaned_data


class Announcement(HttpResponse):
    """The reply to an action. `RegionsMiddleware` adds the regions that its entry changed."""

    def __init__(self, entry: Entry) -> None:
        html = rendering.announcement(entry, entry.actor) if entry.actor else ""
        spent = "options" if entry.spends_options else "narration" if entry.narration else "nothing"
        super().__init__(html, headers={"Polarhack-Done": spent})
        self.entry = entry


def announce(entry: Entry) -> HttpResponse:
    """Answer the actor with what the stream tells everyone, so it shows even while that is down.
    Its header tells the page which of its roll options to reset."""
    return reswap(Announcement(entry), "none")


def button(action: Callable[[Intent, Row], Entry], model: type[Row]) -> Callable[..., HttpResponse]:
    """The view for a button that takes an action on the one row that its URL names."""

    @require_POST
    def view(request: HttpRequest, **named: uuid.UUID) -> HttpResponse:
        member, row = access.visible(request, model, *named.values())
        return announce(action(intent(request, member), row))

    return view


def done() -> HttpResponse:
    return reswap(HttpResponse(headers={"Polarhack-Done": "nothing"}), "none")


def go_to(request: HttpRequest, to: Any, *args: Any) -> HttpResponse:
    response = redirect(to, *args)
    if not is_htmx(request):
        return response
    return HttpResponseClientRedirect(_keeping_choices(request, response.url))


def _keeping_choices(request: HttpRequest, url: str) -> str:
    """A screen that turns to another fight keeps the page that is open on it."""
    here, there = urlsplit(request.headers.get("HX-Current-URL", "")), urlsplit(url)
    if not (there.query and there.path == here.path):
        return url
    choices = dict(parse_qsl(here.query) + parse_qsl(there.query))
    return f"{there.path}?{urlencode(choices)}"


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def show_form(
    request: HttpRequest, template: str, form: forms.BaseForm, **context: Any
) -> HttpResponse:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, template, {"form": form, **context}, status=status)


def form_page(
    request: HttpRequest, template: str, form: forms.BaseForm, **context: Any
) -> HttpResponse:
    """The whole page at first, and only its `form` partial once that has been sent."""
    return show_form(request, f"{template}#form" if form.is_bound else template, form, **context)


def dialog(
    request: HttpRequest, form: forms.BaseForm, title: str, submit: str = "Save", /, **context: Any
) -> HttpResponse:
    template = context.pop("template", "dialogs/form.html")
    return show_form(request, template, form, title=title, submit=submit, **context)


def chosen_adjustment(choices: Mapping[str, Any]) -> Adjustment:
    """The roll options that a page sends when it asks for chances. Bad ones count as none."""
    if not choices:
        return Adjustment()
    options = RollOptionsForm(choices)
    options.full_clean()
    return options.adjustment()


def download(name: str, content: bytes | str, content_type: str) -> HttpResponse:
    return HttpResponse(content, content_type, headers={"Content-Disposition": saved_as(name)})


def saved_as(name: str) -> str:
    return content_disposition_header(True, " ".join(name.replace("/", " ").split())) or ""


def register_one_of(name: str, choices: Iterable[object]) -> None:
    """Let `<name:...>` in a URL match any of these as text, and give the view the thing."""
    by_text = {str(choice): choice for choice in choices}

    class OneOf:
        regex = "|".join(by_text)

        def to_python(self, value: str) -> object:
            return by_text[value]

        def to_url(self, value: object) -> str:
            return str(value)

    register_converter(OneOf, name)

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaigns.actions import talk
from campaigns.models import RollTable
from campaigns.text.names import by_name
from engine import access
from engine.web.shortcuts import announce, button, dialog, intent, posted
from library import actions, stand_ins
from library.forms import TableForm, TableRowForm
from sheets.views.cards import dismiss

put_back = button(actions.put_rows_back, RollTable)


@require_GET
def pick(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    tables = RollTable.objects.filter(campaign=member.campaign).defer("rows")
    if not member.is_gm and not (tables := tables.filter(is_open=True)):
        raise PermissionDenied("The GM has opened no table to players.")
    context = {
        "title": "Roll on a table",
        "member": member,
        "tables": sorted(by_name(tables), key=lambda table: bool(table.role)),
    }
    return render(request, "library/pick_table.html", context)


@require_POST
def roll(request: HttpRequest, table_id: UUID) -> HttpResponse:
    member, table = access.visible(request, RollTable, table_id)
    how, part = intent(request, member), request.POST.get("part", "")
    if not part and (parts := table.table.parts):
        context = {"title": f"Which part of {table}?", "table": table, "parts": parts}
        return render(request, "library/pick_part.html", context | {"is_secret": how.secret})
    return announce(talk.roll_table(how, table, part))


def edit(request: HttpRequest, table_id: UUID) -> HttpResponse:
    gm, table = access.as_gm(request, RollTable, table_id)
    form = TableForm(posted(request), initial=model_to_dict(table))
    if form.is_valid():
        return announce(actions.edit_table(intent(request, gm), table, form.changes))
    return dialog(request, form, table.name, lead=table.purpose)


@require_POST
def add_stand_ins(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return announce(actions.add_stand_ins(intent(request, access.member(request, campaign_id))))


@require_POST
def decline_stand_ins(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    dismiss(gm, stand_ins.offer(gm.campaign).key)
    return HttpResponse()


def edit_row(request: HttpRequest, table_id: UUID, place: int) -> HttpResponse:
    gm, table = access.as_gm(request, RollTable, table_id)
    if place >= len(table.rows):
        raise Http404
    row = table.table.rows[place]
    form = TableRowForm(posted(request), initial=table.rows[place] | {"was": row.label})
    if form.is_valid():
        how, was = intent(request, gm), form.cleaned_data["was"]
        return announce(actions.edit_table_row(how, table, place, form.changes, was))
    return dialog(request, form, f"{table}: {row.range}")

"""Free up space."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from accounts.heavy import Work, heavy
from archive import storage
from archive.forms import EraseForm
from engine import access, quotas
from engine.web.shortcuts import dialog, go_to, posted


@heavy(Work.IMPORT)
@quotas.makes_room
def free_space(request: HttpRequest) -> HttpResponse:
    user = access.user(request)
    form = EraseForm(posted(request), storage.erasable(user))
    if form.is_valid():
        try:
            for campaign in form.cleaned_data.get("campaigns", ()):
                storage.erase(user, campaign)
            if form.cleaned_data["pictures"]:
                storage.erase_removed_pictures(user)
        finally:
            stored = storage.recount(user)
        messages.success(request, _share(stored))
        return go_to(request, "campaigns:home")
    lead = (
        f"{_share(user.stored_bytes)} What you delete is kept, so that it can be brought back. "
        "What you erase here is gone for good, for everyone."
    )
    return dialog(request, form, "Free up space", "Erase for good", lead=lead)


def _share(stored: int) -> str:
    return f"You store {stored / 2**20:,.1f} of your {settings.STORAGE_BYTES // 2**20:,} MB."

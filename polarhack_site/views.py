import sys

from django.contrib.auth.decorators import login_not_required
from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from polarhack_site import wrong_address
from polarhack_site.health import check_room, check_writable


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    check_writable()
    check_room()
    return HttpResponse("ok", content_type="text/plain")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    why = wrong_address.for_origin(request) or (
        "That page was too old to send, or cookies are off. Go back, reload it and try again."
    )
    return render(request, "403.html", {"exception": why}, status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, as finding out who is signed in may be what failed."""
    # A read-only PostgreSQL raises InternalError.
    is_database = isinstance(sys.exception(), OperationalError | InterfaceError | InternalError)
    status = 503 if is_database else 500
    return HttpResponse(render_to_string(f"{status}.html"), status=status)

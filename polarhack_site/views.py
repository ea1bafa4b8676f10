import sys

from django.contrib.auth.decorators import login_not_required
from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    why = "That page was too old to send, or cookies are off. Go back, reload it and try again."
    return render(request, "403.html", {"exception": why}, status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, as finding out who is signed in may be what failed."""
    status = 503 if isinstance(sys.exception(), OperationalError | InterfaceError) else 500
    return HttpResponse(render_to_string(f"{status}.html"), status=status)

from collections.abc import Callable
from http import HTTPStatus

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_cache_control


class SignInMiddleware(LoginRequiredMiddleware):
    """Sign-in is the default for every view."""

    def handle_no_permission(  # type: ignore[override]
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponseBase:
        # A redirect would swap the sign-in page into a fragment, or leave and lose what was typed.
        if request.headers.get("HX-Request"):
            return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
        return super().handle_no_permission(request, view_func)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # A stored page would be stale, and would outlive a sign-out on a shared phone.
        if "Cache-Control" not in response:
            patch_cache_control(response, private=True, no_store=True)
        return response

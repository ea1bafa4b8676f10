import functools
import zoneinfo
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin

from accounts import rates
from accounts.models import User


class SignInMiddleware(LoginRequiredMiddleware):
    """Sign-in is the default for every view."""

    def process_view(
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase], *arguments: Any
    ) -> HttpResponseBase | None:
        # A page that one account left open must not act for the next one on the same device.
        page_is_for = request.headers.get("Polarhack-Account")
        if page_is_for and request.user.is_authenticated and page_is_for != str(request.user.pk):
            return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
        return super().process_view(request, view_func, *arguments)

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


class TooManyTriesMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, rates.TooManyTries):
            return None
        response = render(request, "accounts/locked_out.html", status=HTTPStatus.TOO_MANY_REQUESTS)
        response["Retry-After"] = rates.WINDOW.seconds
        return response


class TimeZoneMiddleware(MiddlewareMixin):
    """Times show in the reader's own zone, which their browser leaves in a cookie."""

    def process_request(self, request: HttpRequest) -> None:
        name = request.COOKIES.get("zone", "")
        timezone.activate(name if name in _zones() else "UTC")
        # Only whole pages count, so that two open devices in different zones do not take turns.
        if name in _zones() and request.method == "GET" and "HX-Request" not in request.headers:
            _remember_zone(request, name)


def _remember_zone(request: HttpRequest, name: str) -> None:
    if isinstance(user := request.user, User) and user.time_zone != name:
        user.time_zone = name
        user.save(update_fields=["time_zone"])


_zones = functools.cache(zoneinfo.available_timezones)

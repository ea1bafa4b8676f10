from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin


class NoNulMiddleware(MiddlewareMixin):
    """PostgreSQL refuses even to look for text with a NUL in it. Forms check their own fields."""

    def process_request(self, request: HttpRequest) -> None:
        if "\0" in request.path or "\0" in request.COOKIES.get("sessionid", ""):
            raise BadRequest

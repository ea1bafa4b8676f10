from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.deprecation import MiddlewareMixin

from campaigns import access
from campaigns.live.hub import hub
from campaigns.live.open_page import OpenPage
from campaigns.web.shortcuts import Announcement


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

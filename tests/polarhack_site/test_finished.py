"""A finished campaign offers nothing that it would then refuse."""

import html
import re

import pytest
from django.urls import resolve

from campaigns.actions import campaign
from tests.cast import Visitor, by, url
from tests.polarhack_site.world import World

STILL_WORK = {
    *("accounts:logout", "accounts:theme", "archive:reopen", "herald:channel"),
    *("campaigns:delete", "campaigns:former_seat", "campaigns:leave", "campaigns:promote"),
    *("campaigns:remove", "campaigns:replace_invite", "encounters:close_room"),
    # It copies prep to another campaign, and changes nothing in this one.
    "archive:share_adventure",
    # A character goes on to the next campaign when one is over.
    "archive:move",
}
_OUT_OF_REACH = re.compile(r"(?s)<fieldset[^>]* disabled>.*?</fieldset>|<div[^>]* hidden>.*?</div>")
_LEADS_TO = re.compile(r'(?:<a [^>]*href|hx-get)="(/[^"#]*)"(?! download)')
_POSTS_TO = re.compile(r'(?:hx-post|method="post"[^>]* action)="(/[^"]*)"')


def offered(visitor, paths):
    """Where each kind of page and dialog that can be reached would post to."""
    seen, posts = set(), {}
    while paths:
        path = paths.pop()
        match = resolve(path.partition("?")[0])
        kind = (match.view_name, match.kwargs.get("shelf"), *re.findall(r"[?&](\w+)=", path))
        if kind in seen or not match.kwargs or "export" in path:
            continue
        seen.add(kind)
        response = visitor.get(path, follow=True)
        text = "" if response.streaming else response.content.decode(errors="replace")
        text = _OUT_OF_REACH.sub("", text)
        paths += map(html.unescape, _LEADS_TO.findall(text))
        for target in _POSTS_TO.findall(text):
            posts[resolve(target.partition("?")[0]).view_name] = match.view_name
    return posts


@pytest.mark.parametrize("who", ["gm", "player"])
def test_nothing_is_offered_that_would_change_the_game(cast, who):
    World(cast)
    campaign.set_finished(by(cast.gm), finished=True)
    posts = offered(Visitor(getattr(cast, who)), [url("campaigns:table", cast.campaign)])
    assert "accounts:theme" in posts
    assert {to: where for to, where in posts.items() if to not in STILL_WORK} == {}

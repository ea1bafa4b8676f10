"""How to play, the game's words, and the manual inside the product."""

import re
from urllib.parse import urldefrag, urljoin

from django.utils.html import strip_tags

from campaigns import manual
from engine.templatetags.glossary import explained
from engine.web import finder
from tests.cast import Visitor, fresh, url


def test_how_to_play_takes_three_minutes_and_its_terms_explain_themselves(db):
    page = re.search(r"(?s)<main.*</main>", Visitor().text("campaigns:primer"))[0]
    assert len(strip_tags(page).split()) <= 3 * 200
    terms = re.findall(r'data-tip aria-description="[^"]+">(\w+)', page)
    assert {"Shade", "Gloam", "Fleshless", "tarring", "Ud6"} <= set(terms)


def test_explained_text_stays_text():
    html = explained("<b>A Shadow in a Shaded Gloam")
    assert re.findall(r">(\w+)</button>", html) == ["Shadow", "Gloam"]
    assert html.startswith("&lt;b&gt;")


def test_every_link_and_picture_in_the_manual_leads_somewhere(db):
    reader, pages = Visitor(), {}

    def read(address):
        if address not in pages:
            pages[address] = reader.get(address)
        return pages[address]

    broken = []
    for name, chapter in manual.chapters().items():
        for link in re.findall(r'<(?:a href|img src)="(?!https?:)([^"]+)"', chapter.html):
            address, anchor = urldefrag(urljoin(url("campaigns:chapter", name), link))
            page = read(address)
            if page.status_code != 200 or (anchor and f'id="{anchor}"' not in page.text):
                broken.append((name, link))
    assert broken == []
    assert "image/png" in {page["Content-Type"] for page in pages.values()}


def test_the_finder_knows_the_manual_and_the_words(cast):
    def found(typed):
        return finder.find(fresh(cast.gm), typed)

    assert [each.view for each in found("help")[:2]] == ["campaigns:manual", "campaigns:primer"]
    assert "/manual/ruins.md#make-a-site" in [each.url for each in found("make a site")]
    assert any("patron" in each.hint for each in found("fleshless") if each.title == "Fleshless")

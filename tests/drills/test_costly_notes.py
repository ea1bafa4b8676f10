"""Short texts that would take the parser seconds, or give megabytes of HTML."""

import pytest
from django.core.cache import cache
from markdown_it import MarkdownIt

from benchmarks import costly_input
from engine.markdown import markdown, parser
from tests.cast import Visitor, fresh

TOO_COSTLY = {
    "table cells": costly_input.TABLES_NOTE,
    "too many brackets": costly_input.BRACKETS_NOTE,
    "its links come to": costly_input.LINKS_NOTE,
    "quotes or lists inside one another": ">" * 99 + " a\n" + "a\n" * 9000,
}


@pytest.mark.parametrize("reason", TOO_COSTLY)
def test_it_is_refused_with_the_reason_and_stays_in_the_editor(cast, reason):
    notes, text = cast.veikko.notes.first(), TOO_COSTLY[reason]
    response = Visitor(cast.gm).send("sheets:edit_note", notes, text=text, version=notes.version)
    assert (response.status_code, reason in response.text) == (422, True)
    assert response.context["form"]["text"].value() == text
    assert fresh(notes).text == ""


@pytest.mark.parametrize("reason", TOO_COSTLY)
def test_one_that_is_already_stored_opens_as_plain_text(reason):
    page = markdown.to_html(f"<b>**x**\n\n{TOO_COSTLY[reason]}")
    assert "shows as plain text" in page
    assert "&lt;b&gt;**x**" in page
    assert len(page) < 60_000


@pytest.mark.parametrize(
    ("piece", "tag"),
    [
        ("| 12 | Wolves | d6 | **hungry** |\n", "<tr>"),
        ("- [ ] Ask [Ilse](https://example.com/people/ilse) about [[the Well]]\n", "<li>"),
        ("> She said [sic] that the lamps were *out*.\n\n", "<blockquote>"),
    ],
)
def test_a_full_note_of_ordinary_formatting_is_within_the_limits(piece, tag):
    count = 19_900 // len(piece)
    text = "|a|b|c|d|\n|-|-|-|-|\n" + piece * count
    markdown.validate(text)
    assert markdown.to_html(text).count(tag) >= count


def test_the_parser_stops_at_the_limit_and_does_not_finish_first(monkeypatch):
    sizes = []
    check = parser._check_blocks
    monkeypatch.setattr(parser, "_check_blocks", lambda s: (sizes.append(len(s.tokens)), check(s)))
    cache.clear()
    markdown.to_html(TOO_COSTLY["table cells"])
    assert max(sizes) < 4 * parser.MAX_BLOCKS


@pytest.mark.parametrize("text", ["**Bold**", TOO_COSTLY["table cells"]], ids=["fine", "costly"])
def test_a_text_is_parsed_once_however_often_it_is_shown(monkeypatch, text):
    parsed, parse = [], MarkdownIt.parse
    monkeypatch.setattr(MarkdownIt, "parse", lambda *given: (parsed.append(1), parse(*given))[1])
    cache.clear()
    assert markdown.to_html(text) == markdown.to_html(text)
    assert len(parsed) == 1

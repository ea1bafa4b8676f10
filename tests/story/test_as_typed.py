"""Text as people type it into a quick note or a post."""

from html import unescape

import pytest
from django.utils.html import strip_tags

from campaigns.actions import talk
from engine.markdown import markdown
from engine.markdown.talk import as_typed
from tests.cast import by
from tests.story.test_posts import everywhere


@pytest.mark.parametrize(
    "text",
    [
        *("# of torches?", "- 3 HP", "+ 1", "* sighs", "12.", "3) go left", ">_<", "---", "***"),
        *("[OOC]: brb", "One\n[OOC]: brb", "2*3*4", "a < b, <b> & <3", "One\nTwo", "~~~", "*"),
    ],
)
def test_what_was_not_meant_as_formatting_reads_as_it_was_typed(text):
    assert unescape(markdown.to_words(as_typed(text))) == text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("*Cold* and ~~dark~~", "<i>Cold</i> and <s>dark</s>"),
        ("**Run**", "<strong>Run</strong>"),
        ("[[find: 2d6*10 coins]] `2*3`", "find: 2d6*10 coins <code>2*3</code>"),
        ("Ways:\n\n3. up\n4. down\n    - far", "Ways:\n3. up\n4. down\n• far"),
        ("He waits.\n\n\tShe *goes*.\n\n    It snows.", "He waits.\nShe <i>goes</i>.\nIt snows."),
    ],
)
def test_formatting_is_kept_with_a_lists_numbers(text, words):
    assert markdown.to_words(as_typed(text)) == words


def test_it_reads_the_same_everywhere(cast):
    talk.tell_table(by(cast.player), "[OOC]: brb")
    story, log, _, download = everywhere(cast.second)
    assert all("[OOC]: brb" in strip_tags(each) for each in (story, log))
    assert "  \\[OOC]: brb" in download

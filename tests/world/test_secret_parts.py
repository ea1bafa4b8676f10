"""What a note of a vault keeps for the GM. Every secret here is the word "tar"."""

import pytest

from archive.vault.notes import Note

SECRETS = [
    "> [!note] Seen\n> open\n> > [!secret]\n> > tar",
    "- open\n  > [!gm]\n  > tar\n- open",
    "open\n\n > [!secret] tar\n > tar",
    "open\n\n\t> [!DM]- tar\n\t> tar\n\nopen",
    "> [!secret] tar\n> tar\ntar\n\nopen",
    "> [!secret]\n- tar\n- tar\n\nopen",
    "> open\n> [!gm|wide]\n> tar",
    "> [!warning] For the referee\n> tar\n\nopen",
    "> [!secret]\n> tar\n%% tar %%\ntar\n\nopen",
    "## GM Notes\ntar\n### Later\ntar\n## Wants\nopen",
    "open\n\nSecrets\n---\ntar\n> # Quoted\n> tar\n\ntar\n%%\n# tar\n%%\ntar",
    "> ## DM only\n> tar\n\nopen",
    "<h2>Secrets</h2>\ntar\n<h2>Wants</h2>\nopen",
    "- open\n- **Secret:** tar\n  - tar\n- open",
    "**GM notes**\n\ntar\n\n# Wants\nopen",
    "open\n\n| Who | GM only |\n|---|---|\n| Osk | tar |",
    'open <span class="red gm-only">tar <span>tar</span> tar</span> open',
    "<details><summary><b>Spoilers</b></summary>\n\ntar\n</details>\nopen",
    "````ad-note\nopen\n```ad-secret\ntitle: tar\ntar\n```\n````",
    "~~~\n%% open\n~~~\nopen %% tar %% <!-- tar -->",
    "open ``` here\n\n%% tar %%\n\nopen ``` there",
    "open %% tar ` %% open %% tar %% `",
    "open 50%% open",
    "open <x %% tar %% > open\n\n[//]: # (tar)\nopen",
    "open %% tar",
    "open\n\n> [!gm]\n> tar[^1]\n\n[^1]: tar",
    "open[^1]\n\n# Secrets\n\n[^1]: tar",
]


@pytest.mark.parametrize("content", SECRETS)
def test_every_secret_is_the_gms_and_nothing_else_is(content):
    note = Note.read(content)
    assert (note.text.count("tar"), note.gm_text.count("tar")) == (0, content.count("tar"))
    assert (note.text.count("open"), note.gm_text.count("open")) == (content.count("open"), 0)
    assert "[^" not in note.text
    assert "[!" not in note.gm_text


def test_a_note_too_tangled_to_read_is_all_the_gms():
    note = Note.read(tangled := ">" * 99 + " a\n" + "a\n" * 9000)
    assert (note.text, note.gm_text) == ("", tangled.strip())


@pytest.mark.parametrize(
    ("content", "text", "left_out"),
    [
        ('<div class="aside">\n    <b>Tide:</b> high</div>', "**Tide:** high", set()),
        ("| a<br>b | <ul><li>c</li><li>d</li></ul> |", "| a<br>b | <br>c<br>d<br>|", set()),
        (
            '<a href="https://a.example/">A</a> <img src="b c.png">',
            "[A](https://a.example/) ![](b%20c.png)",
            set(),
        ),
        ("A<script>b < c</script><style>d</style>", "A", {"script", "style"}),
        (
            "A\n```dataviewjs\nb\n```\n<% tp.date %> `= this.b`",
            "A",
            {"dataviewjs", "template", "inline query"},
        ),
        ('<video src="a.mp4"/>B', "B", {"video"}),
        ("`dice: 2d6` `<b>` <Ansa> 1 < 2", "[[2d6]] `<b>` <Ansa> 1 < 2", set()),
    ],
)
def test_html_and_plugins_become_markdown_or_are_named(content, text, left_out):
    note = Note.read(content)
    assert (note.text, note.left_out) == (text, left_out)

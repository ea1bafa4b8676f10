"""What a link may give away, who may take it over, and what it can show."""

import io
import re
import zipfile

import pytest

from archive.search import Search
from campaigns.actions import talk
from engine.markdown import markdown
from sheets.actions import characters
from tests.archive.evenings import downloaded, start
from tests.cast import Visitor, by, change
from tests.world.pages import article, prose, rename, shown, write
from tests.world.test_live_text import follow, suggested, table
from tests.world.test_vaults import download
from world.actions import showing
from world.models import Page

LABELLED = [
    "| a | b |\n|---|---|\n| [[The traitor|a friend]] | 30 |",
    "> [[The traitor|a\n> friend]]",
    "[[The\ntraitor|a friend]]",
    "[[The traitor|a friend [sic]]] [[The traitor|a ] b [ c]] [[The traitor|a [[friend]]]]",
    "``` a `\n\n[[The traitor|a friend]]\n\nb ```",
    "    [[The traitor|a friend]]",
    f"[[The traitor|a friend{' indeed' * 50}]]",
    "## [[The traitor#Past|a friend]]\n- [ ] ![[The traitor|`a` friend]]",
    '[a](https://a.example/[[The traitor|friend]] "[[The traitor|a friend]]")',
]


def previewed(member, text):
    return Visitor(member).send("world:preview", member.campaign_id, text=text).text


def test_a_label_hides_the_name_wherever_the_link_stands(cast):
    write(cast.gm, "The traitor")
    hut = shown(cast.gm, "Hut", "\n\n".join(LABELLED))
    page = article(cast.player, hut)
    files = zipfile.ZipFile(io.BytesIO(download(cast.player)))
    chronicle = downloaded(Visitor(cast.player), "archive:chronicle", cast.campaign)
    for seen in (page, files.read("Notes/Hut.md").decode(), chronicle):
        assert "a friend" in seen
        assert "traitor" not in seen
    assert "<td>a friend</td>\n<td>30</td>" in page
    assert Search(cast.player, "traitor").run().count == 0


def test_a_tick_finds_its_line_below_a_link_that_spans_two():
    box = markdown.to_pieces("[[Osk|the\nferryman]]\n\n- [ ] Ask [[Osk|him]]")[3]
    assert (box.line, box.label) == (3, "Ask him")


def test_a_player_reaches_nothing_by_a_name_that_it_had_only_while_hidden(cast):
    osk, diary = write(cast.gm, "The traitor"), write(cast.player, "Diary", "[[The traitor]]")
    rename(cast.gm, osk, "A pilot")
    showing.show_to_players(by(cast.gm), osk, [cast.player])
    rename(cast.gm, osk, "A ferryman")
    showing.show_to_table(by(cast.gm), osk)
    rename(cast.gm, osk, "Osk")
    for member, known in ((cast.player, 2), (cast.second, 1)):
        assert (
            previewed(member, "[[The traitor]] [[A pilot]] [[A ferryman]]").count(">Osk<") == known
        )
    assert "Diary" not in article(cast.player, osk)
    assert "Osk" not in article(cast.player, diary)
    assert article(cast.player, Page(pk="The traitor", campaign=cast.campaign)) is None
    assert follow(cast, "The traitor", cast.player).status_code == 409
    assert ">Osk</a>" in prose(cast.player, shown(cast.gm, "Hut", "[[The traitor]]"))


def test_nothing_that_a_player_names_changes_what_the_gms_text_does(cast):
    change(table(cast, "Rumours", "Hm"), is_open=True)
    names = ["Rumours", "Husk", "d6", "WIS", "Lair"]
    hut = shown(cast.gm, "Hut", ". ".join(f"[[{name}]] ![[{name}]]" for name in names))
    before = prose(cast.gm, hut), prose(cast.player, hut)
    theirs = [write(cast.player, name, "Mine.", is_open=name != "Husk") for name in names]
    rename(cast.player, theirs[0], "Gossip")
    characters.edit_character(by(cast.player), cast.veikko, {"name": "Rumours"})
    assert (prose(cast.gm, hut), prose(cast.player, hut)) == before
    assert "meet" in follow(cast, "Husk").url
    assert "Hut" not in article(cast.gm, theirs[-1])
    assert suggested(cast.gm, "lai") == ["player/Lair"]
    assert f'{theirs[-1].pk}" data-page>Lair<' in previewed(cast.gm, "[[player/Lair]]")
    assert str(write(cast.gm, "Lair").pk) in prose(cast.gm, hut)


def test_a_players_text_stays_text_in_the_gms_downloads(cast):
    write(cast.player, "A", "<script>a()</script> ![](https://a.example/) [b](javascript:b)\n```")
    write(cast.player, "B", "```\n<i>\n```\n<img src=x>")
    chronicle = downloaded(Visitor(cast.gm), "archive:chronicle", cast.campaign)
    assert "&lt;script>a()&lt;/script> !\\[](https://a.example/) [b]\\(javascript:b)" in chronicle
    assert "```\n```\n\n### B" in chronicle
    assert "```\n<i>\n```\n&lt;img" in chronicle


def test_a_link_leads_to_a_heading_and_an_embed_shows_what_the_reader_may_read(cast):
    text = "Rows. ^rule\n\n## Wants!\nA bed.[^1] ![[Osk]]\n\n## Past\nWhaler.\n\n[^1]: Warm."
    osk = shown(cast.gm, "Osk", text, "## Plot\nSells them.")
    write(cast.gm, "Lair", "Tar.")
    hut = shown(
        cast.gm, "Hut", "[[Osk#Past]]\n\n![[Osk#wants]] ![[Osk#^rule]] ![[Osk#Plot]] ![[Lair]]"
    )
    words = ("A bed.", "Warm.", "Rows.", "Whaler.", "Sells them.", "Tar.")
    assert [prose(cast.player, hut).count(each) for each in words] == [1, 1, 1, 0, 0, 0]
    assert [prose(cast.gm, hut).count(each) for each in words] == [1, 1, 1, 0, 1, 1]
    assert f'{osk.pk}#past" data-page>Osk: Past</a>' in prose(cast.player, hut)
    assert 'data-heading="past"' in prose(cast.player, osk)
    assert "Hut" in article(cast.player, osk)


def test_callouts_highlights_and_footnotes_are_drawn():
    html = markdown.to_html("> [!tip] Knock\n> ==**twice**== a == b<br>c[^1] ^id\n\n[^1]: Soft.")
    assert re.sub(r"\s*\n", "", html) == (
        '<blockquote class="callout"><p><strong>Knock</strong><br><mark><strong>twice</strong>'
        "</mark> a == b<br>c<sup>1</sup></p></blockquote>"
        '<hr><ol class="footnotes-list"><li><p>Soft.</p></li></ol>'
    )


def test_a_secret_callout_that_a_gm_types_goes_to_the_gm_only_text(cast):
    sent = {"title": "Osk", "kind": "note", "text": "Rows.\n\n> [!gm]\n> Lies.", "gm_text": "Old."}
    Visitor(cast.gm).send("world:new", cast.campaign, **sent)
    assert Page.objects.filter(text="Rows.", gm_text="Old.\n\nLies.")


def test_aliases_and_tags_find_a_page_for_gms_alone(cast):
    osk = shown(cast.gm, "Osk", aliases="The traitor", tags="villain")
    assert f'{osk.pk}" data-page>The traitor<' in previewed(cast.gm, "[[The traitor]]")
    assert "data-page" not in previewed(cast.player, "[[The traitor]]")
    assert (suggested(cast.gm, "trai"), suggested(cast.player, "trai")) == (["The traitor"], [])
    for word in ("traitor", "villain"):
        for member in (cast.gm, cast.player):
            assert (
                Search(member, word).run().count == (word in article(member, osk)) == member.is_gm
            )
        assert word.encode() not in zipfile.ZipFile(io.BytesIO(download(cast.player))).read(
            "Notes/Osk.md"
        )


def test_a_characters_notes_have_live_links(cast):
    osk, note = shown(cast.gm, "Osk"), cast.veikko.notes.first()
    talk.write_note(by(cast.player), note, "Owes [[Osk]] and [[Lair|someone]].", note.version)
    sheet = Visitor(cast.player).text("sheets:sheet", cast.veikko)
    assert f'{osk.pk}" data-page>Osk</a> and someone.' in sheet
    assert "Owes Osk and someone." in Visitor(cast.player).text("sheets:print", cast.veikko)


def test_a_write_up_has_live_links_that_hide_what_they_should(cast):
    osk, session = shown(cast.gm, "Osk"), start(cast)
    note = session.notes.get()
    talk.write_note(by(cast.gm), note, "Met [[Osk]] and [[The traitor|a friend]].", note.version)
    seen = Visitor(cast.player).text("archive:session", session)
    assert f'{osk.pk}" data-page>Osk</a> and a friend.' in seen
    assert "traitor" not in seen + downloaded(
        Visitor(cast.player), "archive:chronicle", cast.campaign
    )
    assert Search(cast.player, "traitor").run().count == 0


def test_a_shop_takes_the_name_only_of_a_page_that_the_table_knows(cast):
    assert "shop/?name" not in article(cast.gm, write(cast.gm, "Lair", kind="place"))
    assert "shop/?name=Quay" in article(cast.gm, shown(cast.gm, "Quay", kind="place"))


@pytest.mark.parametrize("name", ["\u200b", "\u3164 \u2800", "\u2060\ufe0f"])
def test_a_name_must_be_visible(cast, name):
    gm = Visitor(cast.gm)
    page = gm.send("world:new", cast.campaign, title=name, kind="note")
    shop = gm.send("world:shop", cast.campaign, name=name, more="Oil 3")
    assert ("cannot be seen" in page.text, "cannot be seen" in shop.text) == (True, True)

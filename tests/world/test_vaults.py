import io
import unicodedata
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from archive.search import Search
from archive.transfer import campaign as campaign_file
from archive.vault import files, importing
from campaigns.actions import campaign, corrections
from engine.log.reversal import InTheWay
from tests.cast import Visitor, by, told, url
from tests.world.pages import article, illustrate, png, rename, shown, write, write_gm_notes, zipped
from world.actions import pages, pictures, showing
from world.models import Page, PagePicture, Pin

OBSIDIAN = {
    "Thaw/.obsidian/app.json": "{}",
    "Thaw/.trash/Old.md": "Gone.",
    "Thaw/NPCs/": "",
    "Thaw/NPCs/Osk.md": "---\ntags: [npc]\naliases:\n  - Ferryman\n---\n"
    "Lives in [[Places/Hut#Loft]].\n%% He lies. %%\n![[osk face.png|200]]",
    "Thaw/Places/Hut.md": "[Him](../NPCs/Osk.md), [[#Loft]], [[Nowhere]], [web](https://a.example/b.md)"
    "\n\n> [!secret]- Below\n> ![](../art/cellar%20plan.png)\n\n> [!tip]\n> Knock.",
    "Thaw/Lamps.md": "---\ntype: Quest\nstatus: done\n---\n| a |\n|---|\n| [[Osk\\|him]] |",
    "Thaw/Empty.md": "",
    "Thaw/art/osk face.png": png(),
    "Thaw/art/cellar plan.png": png(colour="red"),
    "Thaw/art/unused.png": png(),
    "Thaw/Board.canvas": "{}",
}


def upload(gm, content):
    file = SimpleUploadedFile("vault.zip", content)
    return Visitor(gm).send("archive:import_pages", gm.campaign_id, file=file)


def download(member):
    return Visitor(member).open("archive:export_pages", member.campaign_id).getvalue()


def world_of(gm):
    found = Page.objects.filter(campaign=gm.campaign, holds_gm_notes=False)
    return {p.title: (p.kind, p.status, p.text, p.gm_text, bool(p.picture)) for p in found}


def with_raw_name(written, content):
    """Python marks a name that is not ASCII as UTF-8, which Finder and Explorer do not."""
    stand_in = "x" * len(written)
    return zipped({stand_in: content}).replace(stand_in.encode(), written)


def test_an_obsidian_vault_becomes_hidden_pages_in_one_entry(cast):
    before = cast.state()
    upload(cast.gm, zipped(OBSIDIAN))
    assert world_of(cast.gm) == {
        "Osk": ("person", "", "Lives in [[Hut#Loft]].", "He lies.", True),
        "Hut": (
            "place",
            "",
            "[[Osk|Him]], [[#Loft]], [[Nowhere]], [web](https://a.example/b.md)\n\n"
            "> [!tip]\n> Knock.",
            "Below\n[[cellar plan]]",
            False,
        ),
        "Lamps": ("quest", "done", "| a |\n|---|\n| [[Osk\\|him]] |", "", False),
        "Empty": ("note", "", "", "", False),
        "cellar plan": ("handout", "", "", "", True),
    }
    assert not Page.objects.seen_by(cast.player)
    assert "Lamps" in article(cast.gm, Page.objects.get(title="Osk"))
    for words in ("5 pages and 2 pictures", "unused.png", "Board.canvas"):
        assert words in told(cast.last_entry())
    corrections.undo(by(cast.gm), cast.last_entry())
    assert cast.state() == before


def test_undoing_a_large_import_takes_few_queries_and_still_minds_later_entries(
    cast, django_assert_max_num_queries
):
    before = cast.state()
    upload(cast.gm, zipped({f"{number}.md": "walrus" for number in range(200)}))
    imported, (one, two, three) = cast.last_entry(), Page.objects.filter(text="walrus")[:3]
    later = [
        pages.pin_page(by(cast.gm), one, is_pinned=True),
        showing.show_to_players(by(cast.gm), two, [cast.player]),
        pages.delete_page(by(cast.gm), three),
    ]
    with pytest.raises(InTheWay) as question:
        corrections.undo(by(cast.gm), imported)
    assert set(question.value.entries) == set(later)
    with django_assert_max_num_queries(400):
        corrections.undo(by(cast.gm), imported, [each.public_id for each in later])
    assert cast.state() == before
    assert Search(cast.gm, "walrus").run().count == 0


TEXT = "---\nkind: place\n---\nThe café’s stove is never lit, señor, not even in Jänner.\nNever."


@pytest.mark.parametrize(
    "content",
    [
        zipped({"Café.md": TEXT, "__MACOSX/._Café.md": b"\0\5\x16\7", ".DS_Store": b"\0"}),
        with_raw_name(unicodedata.normalize("NFD", "Café.md").encode(), TEXT),
        with_raw_name(
            "Vault\\Café.MD".encode("cp850"), TEXT.replace("\n", "\r\n").encode("cp1252")
        ),
        zipped({"Café.markdown": TEXT.encode("utf-8-sig"), "desktop.ini": ""}),
        zipped({"../../Café.md": TEXT.encode("utf-16")}),
    ],
    ids=["Finder's litter", "Finder's names", "Explorer", "Notepad", "UTF-16"],
)
def test_zips_as_systems_make_them_give_the_same_page(cast, content):
    upload(cast.gm, content)
    assert world_of(cast.gm) == {"Café": ("place", "", TEXT.split("---\n")[2], "", False)}
    assert "Left out" not in told(cast.last_entry())


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("---\n---\nA", "A"),
        ("---\ndate: {{date}}\n: [\n---\nA", "A"),
        ("+++\ntitle = 'x'\n+++\nA", "A"),
        ("---\nA line between rules\n---\nA", "---\nA line between rules\n---\nA"),
        ("`%%a%%` <!-- b -->", "`%%a%%`"),
    ],
)
def test_front_matter_never_shows_and_prose_is_never_taken_for_it(cast, content, text):
    upload(cast.gm, zipped({"A.md": content}))
    assert world_of(cast.gm)["A"][2] == text


def test_a_taken_title_overwrites_nothing_and_links_follow_the_new_one(cast):
    write(cast.gm, "Osk", "Mine.")
    vault = {"Osk.md": "1", "a/Inn.md": "[[Osk]]", "b/Inn.md": "2", "b/C [x].md": "[[Inn]]"}
    upload(cast.gm, zipped(vault))
    assert {title: page[2] for title, page in world_of(cast.gm).items()} == {
        "Osk": "Mine.",
        "Osk (2)": "1",
        "Inn": "[[Osk (2)|Osk]]",
        "Inn (b)": "2",
        "C (x)": "[[Inn (b)|Inn]]",
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"# Just a note", "not a zip"),
        (zipped({"A.md": "a"})[:-9], "cut short"),
        (zipped({"A.txt": "a"}), "no Markdown files"),
        (zipped({"campaign.json": "{}", "chronicle.md": ""}), "whole campaign"),
        (zipped({"B.md": png()}), "B.md is not text"),
        (zipped({"A.md": " " * (files.MAX_TEXT_BYTES + 1)}), "over 10 MB"),
        (zipped({f"{n}.md": "" for n in range(files.MAX_NOTES + 1)}), "over 2,500"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_gets_a_message_and_changes_nothing(cast, content, message):
    before = cast.state()
    response = upload(cast.gm, content)
    assert response.status_code == 422
    assert message in response.text
    assert (cast.state(), PagePicture.objects.count()) == (before, 0)


def test_a_preview_saves_nothing_and_names_the_secrets_and_what_is_left_out(cast):
    vault = {
        "A.md": "---\nage: 3\n---\n![[b.png]]![[c.gif]]![[d.png]]\n## Secrets\nTar.",
        "B.md": png(),
        "b.png": "b",
        "c.gif": png(kind="GIF"),
    }
    before, file = cast.state(), SimpleUploadedFile("vault.zip", zipped(vault))
    seen = Visitor(cast.gm).post(
        f"{url('archive:import_pages', cast.campaign)}?preview", {"file": file}
    )
    named = ("B.md is not text", "b.png: That is not", "d.png is no picture", "age in A.md")
    for words in (*named, "1 page and 1 picture", "Tar."):
        assert words in seen.text
    assert (cast.state(), PagePicture.objects.count()) == (before, 0)
    upload(cast.gm, zipped(vault))
    assert world_of(cast.gm) == {"A": ("note", "", "", "## Secrets\nTar.", True)}
    assert all(words in told(cast.last_entry()) for words in named)


def test_a_long_note_is_split_at_its_headings_and_links_follow(cast):
    long = "".join(f"## Day {day}\n{'Snow. ' * 5000}[^a]\n\n" for day in range(3)) + "[^a]: Cold."
    rows = "| a | b |\n|---|---|\n" + "| 1 | 2 |\n" * 2500
    upload(cast.gm, zipped({"Log.md": long, "A.md": "[[Log#Day 2]]", "Rows.md": rows}))
    texts = {title: page[2] for title, page in world_of(cast.gm).items()}
    assert set(texts) == {"A", "Log", "Log: Day 1", "Log: Day 2", "Rows", "Rows (2)"}
    assert texts["Log"].endswith("[^a]: Cold.\n\nContinued in [[Log: Day 1]].")
    assert texts["A"] == "[[Log: Day 2#Day 2|Log: Day 2]]"
    assert texts["Rows (2)"].startswith("| a | b |")
    assert ["".join(texts.values()).count(each) for each in ("Snow.", "| 1 |")] == [15_000, 2500]


def test_front_matter_gives_a_picture_aliases_and_tags_which_a_download_keeps(cast):
    front = 'title: "Party \\ud83c\\udf89"\nimage: [[x.png]]\naliases: Us\ntags: [a, "#b"]'
    upload(cast.gm, zipped({"Party 🎉 notes.md": f"---\n{front}\n---\n", "x.png": png()}))
    upload(campaign.found(cast.gm.user, "Another"), download(cast.gm))
    found = Page.objects.filter(picture__isnull=False).values_list("aliases", "tags")
    assert list(found) == [("Us\nParty 🎉", "a b")] * 2


@pytest.mark.parametrize(
    ("title", "code_page"), [("Zażółć gęślą", "cp852"), ("Świątynia", "cp852"), ("Маяк", "cp866")]
)
def test_file_names_are_read_in_their_own_alphabet(title, code_page):
    content = with_raw_name(f"{title}.md".encode(code_page), "")
    assert files.Files(io.BytesIO(content)).notes == [f"{title}.md"]
    assert files.Files(io.BytesIO(content), "cp850").notes != [f"{title}.md"]


def test_a_page_saved_during_an_import_keeps_its_title_to_itself(cast, monkeypatch):
    read, pending = importing.read, ["Osk"]

    def overtaken(*given):
        vault = read(*given)
        while pending:
            write(cast.gm, pending.pop())
        return vault

    monkeypatch.setattr(importing, "read", overtaken)
    upload(cast.gm, zipped({"Osk.md": ""}))
    assert set(world_of(cast.gm)) == {"Osk", "Osk (2)"}


def test_notes_of_one_name_cost_no_more_than_others_and_reading_can_be_stopped(cast, monkeypatch):
    compared, key = [], files._key
    monkeypatch.setattr(files, "_key", lambda name: compared.append(name) or key(name))
    vault = {f"{n}/index.md": f"[next](../{n + 1}/index.md)" for n in range(200)}
    with CaptureQueriesContext(connection) as queries:
        pages = importing.read(io.BytesIO(zipped(vault)), cast.gm).pages
    assert pages[0].text == "[[index (1)|next]]"
    assert len(compared) < 10 * len(vault)
    # The server stops an import whose browser has left at its next query.
    assert len(queries) > len(vault) // 10


def a_world(cast):
    gm = cast.gm
    osk = write(gm, "Osk", "- [x] Rows.\n\n> Says he.", "Lies.\n\n[[WIS]] tells.", "person")
    chart = illustrate(gm, shown(gm, 'Map: "north"?', "[[Osk|Someone]] drew it.", kind="handout"))
    pictures.add_pin(by(gm), chart, osk, 100, 200, hidden=True)
    quest = write(gm, "Lamps", 'See [[Map: "north"?]].', kind="quest")
    write(gm, "Odds", "50%% or 60%%, <i> `%%<i>`\n\n## Secrets\nNone.", "9%% <!-- 1%%")
    pages.set_quest_status(by(gm), quest, Page.Status.FAILED)
    return osk


def test_a_download_imports_as_the_same_world(cast):
    a_world(cast)
    other = campaign.found(cast.gm.user, "Another")
    content = download(cast.gm)
    assert "Handouts/Map_ _north__.md" in zipfile.ZipFile(io.BytesIO(content)).namelist()
    upload(other, content)
    assert world_of(other) == world_of(cast.gm)
    pin = Pin.objects.get(campaign=other.campaign)
    assert (pin.target.title, pin.x, pin.y, pin.hidden) == ("Osk", 100, 200, True)
    assert len({bytes(picture.image) for picture in PagePicture.objects.all()}) == 1


def test_a_download_links_to_renamed_pages_by_their_files(cast):
    rename(cast.gm, a_world(cast), "Old Osk")
    with zipfile.ZipFile(io.BytesIO(download(cast.gm))) as archive:
        assert "[[Old Osk|Someone]]" in archive.read("Handouts/Map_ _north__.md").decode()
        assert "People/Old Osk.md" in archive.namelist()


def test_a_campaigns_export_and_chronicle_hold_its_world(cast):
    showing.show_to_players(by(cast.gm), a_world(cast), [cast.player])
    write(cast.player, "Debts", "Three sleds.")
    write_gm_notes(cast.gm, "Narwhals.")
    file = io.BytesIO()
    campaign_file.write(cast.gm, file)
    chronicle = zipfile.ZipFile(file).read("chronicle.md").decode()
    for words in ("## The world", "Someone drew it.", "Lies.", "Three sleds.", "Narwhals."):
        assert words in chronicle
    file.seek(0)
    gm = campaign_file.read(file, cast.outsider).members.get(is_gm=True)
    assert world_of(gm) == world_of(cast.gm)
    assert [hit.title for hit in Search(gm, "narwhals").run().hits] == ["GM notes"]
    chart = Page.objects.get(campaign=gm.campaign, is_open=True)
    assert Visitor(gm).open("world:picture", chart, chart.picture).status_code == 200
    assert 'x="10%" y="20%"' in article(gm, chart)


def test_the_command_imports_a_zip_and_names_what_is_wrong(cast, tmp_path, capsys):
    (tmp_path / "vault.zip").write_bytes(zipped(OBSIDIAN))
    call_command("import_pages", tmp_path / "vault.zip", campaign=str(cast.campaign.pk))
    assert capsys.readouterr().out == "Imported 5 pages and 2 pictures to The Thaw.\n"
    for path, message in ((tmp_path, "is a folder"), (tmp_path / "none.zip", "Cannot read")):
        with pytest.raises(CommandError, match=message):
            call_command("import_pages", path, campaign=str(cast.campaign.pk))

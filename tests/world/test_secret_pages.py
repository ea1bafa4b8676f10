"""Two games that differ only in their hidden pages, pins and GM-only text."""

import io
import zipfile

from archive.search import Search
from campaigns.actions import campaign, corrections, talk
from campaigns.models import RollTable
from campaigns.models.notes import version_of
from herald.actions import connect_discord
from herald.models import Outgoing
from library import actions as library
from rules.tables import Row, Table
from tests.archive.evenings import downloaded, end, start
from tests.cast import Cast, Visitor, by, fresh
from tests.encounters.fight import Fight
from tests.encounters.test_secrets import IDS_AND_TIMES
from tests.herald.stand_in import WEBHOOK
from tests.live.pages import Page as OpenPage
from tests.live.pages import listen
from tests.world.pages import first_box, illustrate, rename, shown, write, write_gm_notes, zipped
from tests.world.test_secret_things import ACCIDENTS, SECRET
from tests.world.test_vaults import upload
from world.actions import pages, pictures, showing
from world.models import Page

TEXT = "[[Osk]], [[Lair]], [[{}|someone]], [[Plots]], [[Trap]], [[2d4 Husk]], [[Veikko]], [[d6]]"


def received(cast, known):
    player, here = Visitor(cast.player), cast.campaign
    seen = [player.text(f"world:{name}", here) for name in ("index", "tab", "new")]
    for page in known:
        seen.append(player.text("world:index", here, page=page.pk))
        seen += [player.text(f"world:{name}", page) for name in ("read", "zoom", "backlinks")]
    seen += [player.text(f"world:{n}", known[-1]) for n in ("edit", "pins", "upload_picture")]
    for words in ("", "a", "lair", SECRET):
        seen += [player.text(name, here, q=words) for name in ("world:suggest", "world:find")]
        seen += [player.text("archive:search", here, q=words, kind=k) for k in ("", "pages")]
        seen.append(player.text("world:index", here, page=words))
    seen.append(player.text("world:find", here, kind="note"))
    seen.append(player.send("world:preview", here, text=TEXT.format(SECRET)).text)
    seen += [player.send("world:follow", here, to=to).text for to in ("Lair", "Plots", "Trap")]
    seen += [player.text(name, cast.veikko) for name in ("sheets:sheet", "world:mentions")]
    # Its rows come in the order of their random ids.
    export = IDS_AND_TIMES.sub("", player.text("archive:export_character", cast.veikko))
    seen.append("\n".join(sorted(export.splitlines())))
    seen += [downloaded(player, f"archive:{name}", here) for name in ("chronicle", "log_csv")]
    with zipfile.ZipFile(io.BytesIO(player.open("archive:export_pages", here).getvalue())) as file:
        seen += [f"{name} {file.read(name)}" for name in file.namelist()]
    link = fresh(here).room_link
    return [*seen, Visitor().text("encounters:room", link).replace(link, "")]


def plant(cast, osk, chart, diary):
    gm = cast.gm
    lair = illustrate(gm, write(gm, "Lair", f"{SECRET} [[Osk]] [[Veikko]]", kind="quest"))
    pages.set_quest_status(by(gm), lair, Page.Status.DONE)
    pages.pin_page(by(gm), osk, is_pinned=True)
    pictures.add_pin(by(gm), lair, osk, 1, 1)
    for page in (chart, diary):
        pictures.add_pin(by(gm), page, lair, 5, 5)
        pictures.add_pin(by(gm), page, osk, 9, 9, hidden=True)
    for page in (osk, chart, diary):
        text = f"- [ ] Oil\n\n{SECRET} [[Osk]] [[Map]] [[Veikko]]"
        pages.edit_page(by(gm), page, {"gm_text": text}, {"gm_text": version_of("")})
    pages.tick(by(gm), osk, **first_box("- [ ] Oil") | {"field": "gm_text"})
    showing.show_to_players(by(gm), write(gm, SECRET, "[[Osk]]"), [cast.second])
    write(cast.second, "Ansa's own", f"{SECRET} [[Osk]]")
    rename(gm, lair, "The lair")
    write(gm, "Plans")
    corrections.undo(by(gm), pages.delete_page(by(gm), lair))
    write_gm_notes(gm, f"{SECRET} [[Osk]]")
    upload(gm, zipped({"Vault.md": f"{SECRET} [[Osk]]"}))
    library.import_table(by(gm), Table("Plots", "d1", (Row(1, 1, SECRET),)))
    Fight(cast, "Trap").add("Wolf")


def play(cast, *, secrets):
    gm, behind = cast.gm, SECRET if secrets else "Nobody"
    connect_discord(by(gm), {"url": WEBHOOK, "rolls": True, "moments": True, "recaps": True})
    campaign.set_room_link(by(gm), is_open=True)
    session = start(cast)
    osk = illustrate(gm, shown(gm, "Osk", "A ferryman."))
    chart = illustrate(gm, write(gm, "Map", TEXT.format(behind)))
    pictures.add_pin(by(gm), chart, osk, 500, 500)
    diary = illustrate(cast.player, write(cast.player, "Diary", "[[Lair]] and [[Osk]]"))
    open_pages = [
        OpenPage(cast.player, "sheets:sheet", cast.veikko),
        OpenPage(cast.player, "world:index", cast.campaign, page=osk.pk),
    ]
    # A new stream repeats the last two seconds, however much that is.
    listen(open_pages)
    if secrets:
        plant(cast, osk, chart, diary)
    seen = listen(open_pages)
    showing.show_to_table(by(gm), chart)
    # A title that only a hidden page has is free.
    write(cast.player, "Plans")
    row = Row(1, 1, f"[[{behind}|A shape]]", secret=f"[[{SECRET}]]" * secrets)
    library.import_table(by(gm), Table("Sights", "d1", (row,)))
    talk.roll_table(by(gm, 1), RollTable.objects.get(campaign=cast.campaign, name="Sights"))
    seen += listen(open_pages)
    end(cast, session)
    seen += received(cast, [osk, chart, diary])
    posts = Outgoing.objects.filter(webhook__campaign=cast.campaign).order_by("pk")
    seen += posts.values_list("content", flat=True)
    return [
        ACCIDENTS.sub("", IDS_AND_TIMES.sub("", page)).replace(cast.suffix, "") for page in seen
    ]


def test_what_the_world_hides_changes_no_byte_for_a_player(db):
    secretive_cast = Cast("-two")
    plain, secretive = play(Cast("-one"), secrets=False), play(secretive_cast, secrets=True)
    for words in ("Lair, someone, Plots", "Mentioned in", "event: regions", r"Sights\: A shape"):
        assert words in "".join(plain)
    for expected, got in zip(plain, secretive, strict=True):
        assert got.splitlines() == expected.splitlines()
    assert Search(secretive_cast.gm, SECRET, kind="pages").run().count == 8

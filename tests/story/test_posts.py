import io
import re

import pytest

from archive import chronicle
from archive.transfer import campaign as campaign_file
from campaigns.actions import corrections, stars, talk
from campaigns.models import NARRATOR, Entry, Line, Post, Tag
from campaigns.refusals import NotAllowed, Refused
from encounters.models import Combatant
from engine.log import paging, rendering
from notices.models import Notice
from rules.hindrances import Hindrance
from sheets.actions import harm, whispers
from story import actions
from story.publishing import STAND_UP, Move, publish
from tests.archive.evenings import recapped, start
from tests.cast import Visitor, by, change, fresh, told, url
from tests.community.town import Outing, make_home
from tests.encounters.fight import Fight
from tests.world.pages import shown


def post_of(entry):
    return Post.objects.get(pk=entry.lines.first().post)


def edit(member, entry, text):
    return actions.edit_post(by(member), post_of(entry), text, post_of(entry).version)


def story(member):
    return Visitor(member).text("story:index", member.campaign, latest="")


def everywhere(member):
    """All that a member can read of the campaign's posts."""
    search = Visitor(member).text("archive:search", member.campaign, kind="notes")
    downloads = [
        *chronicle.stream_markdown(member),
        *map(bytes.decode, chronicle.stream_csv(member)),
    ]
    return [story(member), paging.page(member).html, search, "".join(downloads)]


def after(entry):
    return [told(each).strip() for each in Entry.objects.filter(pk__gt=entry.pk).order_by("pk")]


def test_a_post_is_markdown_under_its_speakers_name(cast):
    talk.tell_table(by(cast.player), "He *runs* <b>far</b>.", cast.veikko)
    page, log, _, download = everywhere(cast.second)
    assert '<b class="name">Veikko</b>' in page
    assert "He <em>runs</em> &lt;b&gt;far" in page
    assert "He <i>runs</i> &lt;b&gt;far" in log
    assert "- **Veikko**\n\n  He *runs* &lt;b>far" in download


def test_a_player_speaks_only_as_their_own_character(cast):
    for speaker in (cast.ansa, NARRATOR, "Osk"):
        with pytest.raises(NotAllowed):
            talk.tell_table(by(cast.player), "Hm", speaker)
        with pytest.raises(NotAllowed):
            whispers.whisper(by(cast.player), cast.player.pk, "Hm", speaker)
    voices = [post_of(talk.tell_table(by(cast.gm), "Hm", s)).voice for s in (cast.ansa, "Osk", "")]
    assert voices == ["character", "person", "aside"]


def test_a_line_end_counts_once_towards_the_limit(cast):
    player, data = Visitor(cast.player), {"voice": "aside", "to": ""}
    longest = "a" * 4999 + "\r\n" + "b" * 5000
    assert player.send("story:write", cast.campaign, text=longest, **data).status_code == 200
    assert "Read on" in paging.page(cast.player).html
    refused = player.send("story:write", cast.campaign, text=longest + "b", **data)
    assert (refused.status_code, "at most 10000 characters" in refused.text) == (422, True)


def test_earlier_and_withdrawn_words_are_for_the_gms_alone(cast):
    entry = talk.tell_table(by(cast.player), "Blunder", cast.veikko)
    assert all("Blunder" in each for each in everywhere(cast.second))
    edited = edit(cast.player, entry, "Mended")
    assert "Mended" in rendering.announcement(edited, cast.second)
    assert all("Mended" in each and "Blunder" not in each for each in everywhere(cast.second))
    assert "· edited" in story(cast.second)
    withdrawn = actions.withdraw_post(by(cast.gm), post_of(entry))
    assert not any("Mended" in each for each in everywhere(cast.second))
    versions = Visitor(cast.gm).text("story:versions", post_of(entry))
    assert versions.index("Mended") < versions.index("Blunder")
    corrections.undo(by(cast.gm), withdrawn)
    assert "Blunder" in rendering.announcement(corrections.undo(by(cast.gm), edited), cast.second)
    assert all("Blunder" in each and "dited" not in each for each in everywhere(cast.second))


def test_a_players_quick_note_is_signed_by_their_character_and_stays_out_of_character(cast):
    entry = talk.tell_table(by(cast.player), "Pizza is here")
    assert (told(entry).strip(), post_of(entry).voice) == ("Veikko Pizza is here", "aside")
    cast.character(cast.player, "Oru")
    assert post_of(talk.tell_table(by(cast.player), "Both of us")).speaker == "player"


@pytest.mark.parametrize("secret", ["> [!gm]\n> {}", "%% {} %%", "<!-- {} -->"])
def test_a_part_for_the_gms_and_its_rolls_reach_no_player(cast, secret):
    text = f"The ice holds.\n\n{secret.format('Osk lies, @Veikko [[d6]]')}\n\nYou cross."
    entry = talk.tell_table(by(cast.gm, 5), text, NARRATOR)
    assert all(each in story(cast.gm) for each in ("Osk lies", "GM only", "d6: 5"))
    edit(cast.gm, entry, text.replace("lies", "lies twice"))
    for seen in everywhere(cast.player):
        assert "You cross." in seen
        assert not any(each in seen for each in ("Osk lies", "d6: 5", "dited", "edits a post"))
    assert not Notice.objects.filter(kind="mention").exists()
    with pytest.raises(Refused, match="nothing to post"):
        talk.tell_table(by(cast.gm), secret.format("Osk lies"), NARRATOR)


def test_an_undone_post_is_left_to_its_writer_and_the_gms(cast):
    corrections.undo(by(cast.player), talk.tell_table(by(cast.player), "Blunder", cast.veikko))
    assert not any("Blunder" in each for each in everywhere(cast.second))
    assert all("Blunder" in paging.page(each).html for each in (cast.player, cast.gm))


def test_a_post_with_no_audience_chosen_goes_to_nobody(cast):
    refused = Visitor(cast.gm).send("story:write", cast.campaign, text="Psst", voice="narrator")
    assert ("Choose whom" in refused.text, Post.objects.exists()) == (True, False)


def test_a_post_that_is_sent_again_is_not_held_back_by_the_answers_to_it(cast):
    data = {"text": "Hm", "voice": "aside", "to": "", "version": cast.last_entry().at.isoformat()}

    def send():
        address, headers = url("story:write", cast.campaign), {"Idempotency-Key": "once"}
        return Visitor(cast.player).post(address, data, headers=headers).status_code

    assert send() == 200
    talk.tell_table(by(cast.second), "Well?", cast.ansa)
    assert (send(), Post.objects.count()) == (200, 2)


def test_an_edit_does_not_overwrite_one_from_another_device_unseen(cast):
    entry = talk.tell_table(by(cast.player), "One")
    began = post_of(entry).version
    edit(cast.player, entry, "Two")
    answer = Visitor(cast.player).send("story:edit", post_of(entry), text="Three", version=began)
    assert (answer.status_code, post_of(entry).text) == (422, "Two")
    assert all(each in answer.text for each in ("reads: Two", "Three", post_of(entry).version))


def test_rolls_are_made_once_by_the_sheet_and_outlast_the_post(cast):
    text = "[[STR -1|He heaves]] and [[2d6]], but not `[[d4]]` or the [[Con artist]]."
    entry = talk.tell_table(by(cast.player, 10, 3, 4), text, cast.veikko)
    test, dice = after(entry)
    assert (test.startswith("Veikko passes STR 11 He heaves"), "2d6: 7" in dice) == (True, True)
    for changed in ("No rolls", f"{text} [[d6]]", text.replace("STR -1", "STR")):
        with pytest.raises(Refused, match="cannot add, change or remove a roll"):
            edit(cast.player, entry, changed)
    edit(cast.player, entry, f"At last: {text}")
    actions.withdraw_post(by(cast.player), post_of(entry))
    corrections.undo(by(cast.gm), entry, Entry.objects.values_list("public_id", flat=True))
    assert "rolls 2d6: 7" in story(cast.second)


@pytest.mark.parametrize("text", ["[[2d6+]]", "[[DEX +9]]", "[[d6]] " * 11])
def test_a_slip_in_a_roll_refuses_the_whole_post(cast, text):
    with pytest.raises(Refused, match="roll"):
        talk.tell_table(by(cast.player), text, cast.veikko)
    assert not Post.objects.exists()


def test_a_whispers_rolls_are_for_those_who_hear_it(cast):
    before = story(cast.second)
    whispers.whisper(by(cast.gm, 5), cast.player.pk, "It counts [[d6]] days", "Osk")
    whispers.whisper(by(cast.player, 3), cast.player.pk, "I lie: [[CHA]]")
    assert all(each in story(cast.player) for each in ("rolls d6: 5", "CHA 10", "whispers to"))
    assert story(cast.second).partition("<main")[2] == before.partition("<main")[2]


def test_a_gms_live_text_is_buttons_for_them_and_words_for_players(cast):
    shown(cast.gm, "Skerrow")
    text = "[[The traitor|Someone]] left [[Skerrow]]. Test [[WIS]]."
    assert after(talk.tell_table(by(cast.gm), text, NARRATOR)) == []
    assert "Call for a WIS test" in story(cast.gm)
    assert not any("traitor" in each or "Call for" in each for each in everywhere(cast.player))
    assert "data-page>Skerrow</a>" in story(cast.player)


def test_a_revealed_post_is_in_the_story_once_and_can_still_be_edited(cast):
    entry = talk.tell_table(by(cast.player, 2, secret=True), "I pocket [[d4]] coins")
    assert not any("pocket" in each or "d4: 2" in each for each in everywhere(cast.second))
    corrections.reveal(by(cast.player), entry)
    edit(cast.player, entry, "I borrow [[d4]] coins")
    assert [story(each).count("I borrow") for each in (cast.player, cast.second)] == [1, 1]


def test_the_writer_is_told_of_what_others_posted_meanwhile(cast):
    player, seen = Visitor(cast.player), cast.last_entry().at.isoformat()
    whispers.whisper(by(cast.gm), cast.second.pk, "Not for Veikko")

    def send(version):
        return player.send(
            "story:write", cast.campaign, text="Hm", voice="aside", to="", version=version
        )

    assert send(seen).status_code == 200
    theirs = talk.tell_table(by(cast.second), "First!", cast.ansa)
    stopped = send(seen)
    assert (stopped.status_code, cast.last_entry()) == (409, theirs)
    assert "Ansa posted while you were writing" in stopped.text
    assert theirs.at.isoformat() in stopped.text
    assert send(theirs.at.isoformat()).status_code == 200


def test_a_post_and_a_turn_happen_together_or_not_at_all(cast):
    fight = Fight.begun(cast)
    veikko, husk = fight["Veikko"], fight["Husk"]
    with pytest.raises(Refused):
        publish(by(cast.player), "He swings.", cast.veikko, moves=[Move(veikko, "none", [husk])])
    assert not Post.objects.exists()
    moves = [Move(veikko, str(cast.veikko.items.get().pk), [husk])]
    intent = by(cast.player, 3, 6)
    assert len({publish(intent, "He swings.", cast.veikko, moves=moves) for _ in range(2)}) == 1
    assert (fight.hp("Husk"), Combatant.objects.get(pk=veikko.pk).done) == (14, True)


def test_readers_are_told_of_posts_mentions_and_whispers(cast):
    def news():
        found = Notice.objects.filter(is_standing=False)
        told = {(str(each.member), each.kind) for each in found}
        found.delete()
        return told

    change(cast.ansa, name="Änsa the Tall")
    talk.tell_table(by(cast.gm), "Back in five, mail@player.example")
    assert news() == set()
    talk.tell_table(by(cast.player), "Look, @ansa!", cast.veikko)
    assert news() == {("gm", "post"), ("second", "mention")}
    whispers.whisper(by(cast.gm), cast.player.pk, "Do not tell @Ansa")
    assert news() == {("player", "whisper")}
    actions.withdraw_post(by(cast.gm), post_of(talk.tell_table(by(cast.gm), "Oh", NARRATOR)))
    assert news() == set()


def test_a_recap_quotes_a_starred_post_without_its_markup(cast):
    session = start(cast)
    stars.star(by(cast.gm), publish(by(cast.gm), "The **ice** gives.\n\n1 < 2*3*4", NARRATOR))
    assert "“The ice gives. 1 < 2*3*4”" in recapped(cast.player, session)[0]


def test_posts_travel_with_an_export_beside_notes_from_before_there_were_posts(cast):
    old = talk.tell_table(by(cast.gm), "An *old* note")
    Line.objects.filter(entry=old).update(post=None)
    entry = publish(by(cast.gm), "Draft", "Osk", ask=[cast.player.pk])
    edit(cast.gm, entry, "*Final*")
    stars.star(by(cast.player), entry)
    actions.start_scene(by(cast.gm), post_of(entry), "The ford")
    campaign_file.write(fresh(cast.gm), file := io.BytesIO())
    gm = campaign_file.read(file, cast.outsider).members.get(user=cast.outsider)
    page = story(gm)
    for part in ("An *old* note", "<em>Final</em>", "· edited", "Starred", "The ford</h2>"):
        assert part in page
    line = Line.objects.get(campaign=gm.campaign, tag=Tag.NOTE, subject="Osk")
    assert "Draft" in Visitor(gm).text("story:versions", line.post)


def test_whoever_is_prone_can_stand_up_with_a_post(cast):
    veikko = Fight.begun(cast)["Veikko"]
    assert "Stand up" not in story(cast.player)
    harm.add_hindrance(by(cast.gm), cast.veikko, Hindrance.PRONE)
    assert f'{veikko.pk} {STAND_UP}">Stand up' in story(cast.player)
    publish(by(cast.player), "He rises.", cast.veikko, moves=[Move(veikko, STAND_UP, [])])
    assert (fresh(cast.veikko).hindered, fresh(veikko).done) == ({}, True)


def test_only_a_borrowed_voice_names_its_writer_once_the_characters_are_home(cast):
    outing = Outing(make_home(cast))
    talk.tell_table(by(outing.player), "His own words.", outing.veikko)
    talk.tell_table(by(outing.gm), "Words put in his mouth.", outing.veikko)
    during = re.findall(r"by (\w+) ·", story(outing.player))
    outing.end()
    assert re.findall(r"by (\w+) ·", story(outing.player)) == during == [str(outing.gm)]

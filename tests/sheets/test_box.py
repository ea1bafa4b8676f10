"""The one box, which takes dice, notes and whispers."""

import pytest

from campaigns.actions import corrections, membership
from campaigns.models import Entry, Line, Member, Tag
from campaigns.refusals import NotAllowed, Refused
from engine.log import paging, rendering
from herald.models import Outgoing, Webhook
from sheets.actions import whispers
from tests.cast import Visitor, by, change, told
from tests.herald.stand_in import WEBHOOK


def send(member, text, **data):
    return Visitor(member).send("sheets:dice_box", member.campaign, dice=text, talk="on", **data)


def refusal(member, text):
    before = Entry.objects.count()
    response = send(member, text)
    assert (response.status_code, Entry.objects.count()) == (422, before), text
    return response.text


def test_it_tells_dice_from_notes(cast):
    for roll in ("2d6+1", "Ud6", "dex +2", "/r d20", "Torches Ud6", "d20 ambush"):
        send(cast.player, roll)
        assert cast.last_entry().rolled, roll
    notes = ("Run!", "2 wolves approach", "Dawn comes", "Strange lights", '"d20 ambush"', "...")
    for note in (*notes, "I will use my d6 knife", "Roll for it", "Wait. " * 100 + "Go."):
        send(cast.player, note)
        (line,) = cast.last_entry().lines.all()
        assert (line.text, line.tag, line.audience) == (note, Tag.NOTE, "table")


def test_a_slip_is_refused_and_not_told_to_the_table(cast):
    for slip in ("2d6+", "2d6*<b>", "d", "20", "dex +9", "roll 2d6", "3x d6", "Ud7", "/r", ""):
        refusal(cast.player, slip)
    for slip in ("/wisper Veikko boo", "\\w Veikko boo", "@Veiko boo", "@ boo", "/w", "@Veikko"):
        refusal(cast.gm, slip)
    assert "10,000 characters" in refusal(cast.gm, "a" * 10_001)


def test_without_the_field_for_talk_it_takes_only_dice(cast):
    response = Visitor(cast.player).send("sheets:dice_box", cast.campaign, dice="fireball")
    assert response.status_code == 422


def test_it_says_how_it_reads_before_anything_is_sent(cast):
    gm, before = Visitor(cast.gm), Entry.objects.count()
    for typed, reading in (
        ("d6", "Reads as d6"),
        ("Hello", "A note to the table"),
        ("@veikko hello", "A whisper to Veikko (player)"),
        ("@", "Start with one of @Ansa, @Veikko"),
    ):
        assert reading in gm.open("sheets:dice_box", cast.campaign, dice=typed, talk="on").text
    assert Entry.objects.count() == before


def test_a_whisper_finds_its_player_by_any_of_their_names(cast):
    change(cast.veikko, name="Väinö the Old")
    for start in ("@Väinö the Old", "@vaino", "@ VAINO:", "/w player,", "/whisper @Väinö"):
        send(cast.gm, f"{start} That is no lamp")
        line = cast.last_entry().lines.get()
        assert (line.audience, line.detail) == (cast.player.pk.hex, "That is no lamp"), start


def test_a_name_that_two_players_share_is_not_guessed_at(cast):
    change(cast.ansa, name="Veikko")
    assert "Use @player or @second" in refusal(cast.gm, "@Veikko boo")


def test_a_whisper_and_its_answer_reach_nobody_else(cast):
    Webhook.objects.create(campaign=cast.campaign, url=WEBHOOK)
    other = Visitor(cast.second)
    before = paging.page(cast.second).html
    send(cast.gm, "@Veikko Your patron stirs")
    whisper = cast.last_entry()
    assert "Answer" in rendering.announcement(whisper, cast.player)
    Visitor(cast.player).send("sheets:whisper", cast.campaign, text="Which patron?")
    answer = cast.last_entry()
    assert told(answer, cast.player) == "Veikko whispers to the GM Which patron?"
    assert f"?to={cast.player.pk.hex}" in rendering.announcement(answer, cast.gm)
    undo = corrections.undo(by(cast.gm), whisper)
    for entry in (whisper, answer, undo):
        for viewer in (cast.second, Member.spectator(cast.campaign)):
            assert rendering.announcement(entry, viewer) == ""
    assert paging.page(cast.second).html == before
    assert "patron" not in other.text("archive:history", cast.veikko)
    assert "Which" not in other.text("archive:search", cast.campaign, q="patron")
    assert "Which" in Visitor(cast.player).text("archive:search", cast.campaign, q="patron")
    assert not Outgoing.objects.exists()


def test_a_player_whispers_only_to_the_gms(cast):
    assert "only to the GM" in refusal(cast.player, "@Ansa psst")
    with pytest.raises(NotAllowed):
        whispers.whisper(by(cast.player), cast.second.pk, "psst")
    send(cast.player, "@GM I take the bell")
    Visitor(cast.player).send("sheets:whisper", cast.campaign, text="a", player=cast.second.pk.hex)
    heard_by = Line.objects.filter(tag=Tag.WHISPER).values_list("audience", flat=True)
    assert list(heard_by) == [cast.player.pk.hex] * 2


def test_nobody_whispers_to_someone_who_has_left(cast):
    membership.leave(by(cast.player))
    with pytest.raises(Refused, match="no longer a player"):
        whispers.whisper(by(cast.gm), cast.player.pk, "Come back")


def test_a_link_fills_in_the_partys_dialogs(cast):
    gm = Visitor(cast.gm)
    assert 'value="d4"' in gm.text("sheets:party_gain", cast.campaign, amount="d4")
    assert 'value="-2"' in gm.text("sheets:call_test", cast.campaign, ability="WIS", modifier=-2)

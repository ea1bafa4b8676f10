import pytest
from django.utils import timezone

from archive.transfer import character as character_file
from campaigns.actions import corrections
from campaigns.refusals import Gone, NotAllowed, Refused
from engine.web import finder
from tests.cast import Visitor, by, fresh, told
from tests.world.things import clock, place
from world.actions import clocks
from world.models import Clock, Showing


def test_a_player_keeps_a_clock_on_their_own_sheet(cast):
    player = Visitor(cast.player)
    player.send("world:character_clock", cast.veikko, name="A Rime lamp", segments=2)
    lamp = Clock.objects.get()
    player.send("world:clock_on", lamp)
    assert "1 of 2" in Visitor(cast.second).text("sheets:sheet", cast.veikko)
    full = clocks.tick_clock(by(cast.player), lamp, 1)
    assert told(full, cast.second) == "A Rime lamp is full 2 of 2 · Veikko"
    with pytest.raises(Refused, match="already full"):
        clocks.tick_clock(by(cast.player), lamp, 1)
    corrections.undo(by(cast.player), full)
    assert fresh(lamp).filled == 1
    with pytest.raises(NotAllowed):
        clocks.edit_clock(by(cast.player), lamp, {"is_shown": False})


@pytest.mark.parametrize("segments", [1, 13])
def test_a_clock_has_2_to_12_segments(cast, segments):
    sent = Visitor(cast.gm).send("world:character_clock", cast.veikko, name="X", segments=segments)
    assert (sent.status_code, Clock.objects.count()) == (422, 0)


def test_fewer_segments_never_leave_it_more_than_full(cast):
    tide = clock(cast, cast.veikko, segments=8)
    clocks.tick_clock(by(cast.gm), tide, 6)
    clocks.edit_clock(by(cast.gm), tide, {"segments": 4})
    assert fresh(tide).progress == "4 of 4"


def test_showing_a_clock_tells_nothing_of_its_hidden_past(cast):
    debt = clock(cast, cast.veikko, "Veikko turns", is_shown=False)
    assert "Veikko turns" in Visitor(cast.gm).text("encounters:screen", cast.campaign)
    with pytest.raises(Gone):
        clocks.tick_clock(by(cast.player), debt, 1)
    entry = clocks.edit_clock(by(cast.gm), debt, {"name": "A debt", "is_shown": True})
    assert told(entry, cast.player) == "A debt is shown 0 of 4 · Veikko"


def test_a_pages_clock_is_for_those_who_were_shown_the_page(cast):
    page = place(cast)
    tide = clock(cast, page)
    assert told(cast.last_entry(), cast.player) == ""
    shown = {"campaign": cast.campaign, "shown_at": timezone.now()}
    Showing.objects.create(page=page, member=cast.player, **shown)
    entry = clocks.tick_clock(by(cast.gm), tide, 1)
    assert "moves on 1 of 4" in told(entry, cast.player)
    assert (told(entry, cast.second), fresh(tide).is_seen_by(cast.second)) == ("", False)


def test_a_characters_file_carries_the_clocks_that_are_shown(cast):
    clock(cast, cast.veikko, "A debt", is_shown=False)
    clock(cast, cast.veikko, "A Rime lamp")
    traveller = character_file.read(character_file.write(cast.veikko.pk))
    character_file.import_character(by(cast.second), traveller)
    assert [each.name for each in traveller.character.clocks.all()] == ["A Rime lamp"]


def test_the_finder_advances_a_clock_and_opens_a_shop(cast):
    clock(cast, cast.veikko)
    found = [finder.find(cast.gm, typed)[0].title for typed in ("tide", "shop", "clock ansa")]
    assert found == ["Advance: The tide", "Open a shop", "Add a clock: Ansa"]

"""An entry is a headline, with its working folded beneath."""

import pytest
from django.conf import settings

from archive.transfer import campaign as campaign_file
from campaigns.models import Entry, Line, Tag
from engine.log import rendering
from engine.log.outline import Fold, outline
from rules.abilities import Ability
from rules.rests import Rest
from sheets.actions import ability_tests, corruption, harm, rests
from sheets.models import Call
from tests.cast import by
from tests.encounters.fight import Fight


@pytest.fixture
def party(cast):
    return [cast.veikko, cast.ansa, cast.character(cast.player, "Ilse", max_hp=3)]


def in_view(entry):
    drawn = outline(list(entry.lines.all()))
    return [str(drawn.headline)] + [str(ln) for ln, fold in drawn.rest if fold != Fold.FOLDED]


def test_one_characters_entry_keeps_its_consequences_in_view(cast):
    entry = corruption.gain_corruption(by(cast.gm, 1), [cast.veikko], "6", "Fog", permanent=False)
    drawn = outline(list(entry.lines.all()))
    assert str(drawn.headline) == "Veikko gains 6 temporary corruption"
    assert [(line.tag, fold) for line, fold in drawn.rest] == [
        (Tag.CORRUPTION, Fold.BRIEF),
        (Tag.STIGMA, Fold.WHOLE),
    ]


def test_the_same_for_everyone_is_said_once(cast, party):
    entry = rests.rest(by(cast.gm), party, Rest.IN_LIGHT)
    assert in_view(entry) == ["The group rests in Light"]
    assert "Veikko, Ansa, Ilse" in rendering.render([entry], cast.player)


def test_a_condensed_entry_still_shows_who_fell(cast, party):
    entry = harm.deal_damage(by(cast.gm, 1, 2, 3), party, "d6")
    assert in_view(entry) == ["The group is harmed", "Ilse is Out of Action"]
    assert ">3 rolls<" in rendering.render([entry], cast.player)


@pytest.mark.parametrize(
    ("is_group", "headline"), [(True, "The group passes CON"), (False, "The group rolls")]
)
def test_many_tests_lead_with_how_they_went(cast, party, is_group, headline):
    ability_tests.call_test(by(cast.gm), party, Ability.CON, is_group=is_group)
    entry = ability_tests.answer_tests(by(cast.gm, 1, 15, 5), list(Call.objects.all()))
    assert in_view(entry) == [headline]
    assert "Failed: Ansa" in rendering.render([entry], cast.player)


def test_a_day_leads_with_what_matters_and_folds_its_dice(cast):
    die, who = [{"sides": 4, "face": 2, "kept": True}], cast.veikko.pk
    drawn = outline(
        [
            Line(subject="Day 4", text="The Grey Reach", tag=Tag.DAY),
            Line(text="eats", character=who, dice=die),
            Line(text="runs lower", character=who, dice=die, tag=Tag.RUNS_LOWER),
            Line(text="gains 2", character=who, dice=die, tag=Tag.CORRUPTION),
            Line(text="Everyone gains 2", tag=Tag.CORRUPTION),
        ]
    )
    assert [fold for _, fold in drawn.rest] == [Fold.FOLDED, Fold.BRIEF, Fold.FOLDED, Fold.WHOLE]
    assert (drawn.headline.tag, drawn.folded_rolls) == (Tag.DAY, 2)


def test_every_line_of_a_released_log_is_drawn(cast):
    with (settings.BASE_DIR / "tests/fixtures/campaign-format-1.zip").open("rb") as file:
        imported = campaign_file.read(file, cast.outsider)
    entries = list(Entry.objects.filter(campaign=imported))
    html = rendering.render_each(entries, imported.members.get(is_gm=True))
    assert len(entries) > 10
    for entry, drawn in zip(entries, html, strict=True):
        # A condensed entry has one more, for its summary.
        assert drawn.count('class="line__text"') - entry.lines.count() in (0, 1)


def test_a_gm_is_shown_which_lines_the_table_does_not_see(cast):
    husk = Fight.begun(cast)["Husk"].foe
    entry = harm.deal_damage(by(cast.gm), [husk], "2")
    assert rendering.render([entry], cast.gm).count("Only GMs see this") == 1
    assert "Only GMs" not in rendering.render([entry], cast.player)


def test_a_defeat_that_the_table_sees_is_not_marked_as_a_secret(cast):
    entry = harm.deal_damage(by(cast.gm), [Fight.begun(cast)["Husk"].foe], "30")
    assert "is defeated" in rendering.render([entry], cast.player)
    assert "Only GMs" not in rendering.render([entry], cast.gm).partition("is defeated")[2]


def test_a_day_reads_as_a_heading_in_plain_text():
    assert str(Line(subject="Day 3", text="Gloam", tag=Tag.DAY)) == "Day 3 · Gloam"

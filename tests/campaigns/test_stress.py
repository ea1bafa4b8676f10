"""A line says which of its words take the tag's colour."""

import io

import pytest
from django.conf import settings

from archive.transfer import campaign as campaign_file
from campaigns.migrations._stress import stress_by_wording
from campaigns.models import Line, Tag
from engine.templatetags.log import stressed
from rules.abilities import Ability
from sheets.actions import ability_tests, corruption
from tests.cast import by


def drawn(campaign):
    lines = Line.objects.filter(campaign=campaign, tag__in=(Tag.PASS, Tag.CRITICAL, Tag.STIGMA))
    return [stressed(line) for line in lines]


def test_new_lines_say_what_to_stress_and_keep_it_through_an_export(cast):
    for face in (5, 1):
        ability_tests.roll_test(by(cast.player, face), cast.veikko, Ability.STR)
    corruption.write_stigma(by(cast.player), cast.veikko, {"name": "Omen: <the> crow"})
    assert drawn(cast.campaign) == [
        "<em>passes</em> STR 12",
        "passes STR 12: <em>critical</em>",
        "gains a stigma: <em>Omen: &lt;the&gt; crow</em>",
    ]
    with io.BytesIO() as file:
        campaign_file.write(cast.gm, file)
        file.seek(0)
        assert drawn(campaign_file.read(file, cast.outsider)) == drawn(cast.campaign)


@pytest.mark.parametrize(
    ("tag", "text", "html"),
    [
        (Tag.FAIL, "misses Husk with Axe", "<em>misses</em> Husk with Axe"),
        (Tag.CRITICAL_FAILURE, "fails: critical failure", "fails: <em>critical failure</em>"),
        (Tag.TARRING, "bears the tarring: Soot", "bears the tarring: <em>Soot</em>"),
        (Tag.STIGMA, "will always bear Soot", "will always bear Soot"),
    ],
)
def test_a_line_of_the_first_release_is_stressed_by_its_wording(tag, text, html):
    assert stressed(Line(tag=tag, text=text, stress=stress_by_wording(tag, text))) == html
    assert stressed(Line(tag=tag, text=text, stress="")) == text


def test_the_lines_of_a_released_export_are_still_stressed(cast):
    with (settings.BASE_DIR / "tests/fixtures/campaign-format-1.zip").open("rb") as file:
        imported = campaign_file.read(file, cast.outsider)
    passes = [stressed(line) for line in Line.objects.filter(campaign=imported, tag=Tag.PASS)]
    assert {text[:4] for text in passes} == {"<em>"}

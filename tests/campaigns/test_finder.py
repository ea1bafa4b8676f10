"""“Find or do anything”."""

import re

from django.conf import settings

from campaigns.actions import campaign
from engine.web import finder
from engine.web.finder import Opens
from tests.archive.evenings import start
from tests.cast import Visitor, by, change, fresh, told
from tests.encounters.fight import Fight


def best(cast, typed):
    return finder.find(fresh(cast.gm), typed)[0]


def test_it_finds_each_kind_of_thing(cast):
    for typed, title in (
        ("veik", "Veikko"),
        ("drift w", "Drift wolf"),
        ("stigma", "Stigma"),
        ("har", "Harm"),
        ("harm ansa", "Harm: Ansa"),
        ("whisper to veikko", "Whisper to Veikko"),
        ("wis -2", "Call for a WIS test at -2"),
        ("2d6", "Roll 2d6"),
        ("Is the ice thin?", "Ask the oracle: even"),
        ("group test", "Group test"),
        ("webhook", "Discord"),
    ):
        assert best(cast, typed).title == title
    assert finder.find(fresh(cast.gm), "zzz")[-1].title == "Search the archive for “zzz”"


def test_a_rule_is_answered_in_place_as_the_house_plays_it(cast):
    assert "Prone." in best(cast, "prone").hint
    cast.house_rules(armor="pool")
    found = best(cast, "armor pool")
    assert "Armor is a pool" in found.hint
    assert f'id="{found.suffix[1:]}"' in Visitor(cast.gm).text("campaigns:rules", cast.campaign)


def test_foes_are_added_to_the_running_fight(cast):
    Fight.begun(cast)
    found = best(cast, "2 drift wolves")
    Visitor(cast.gm).post(found.url, found.values)
    assert "2 × Drift wolf join" in told(cast.last_entry())


def test_end_means_the_fight_while_there_is_one(cast):
    start(cast)
    assert best(cast, "end").view == "archive:end"
    Fight.begun(cast)
    assert best(cast, "end").view == best(cast, "end fight").view == "encounters:end"


def test_everything_that_it_offers_opens_as_it_says_and_has_an_icon(cast):
    Fight.begun(cast)
    gm = Visitor(cast.gm)
    sprite = "".join(f.read_text() for f in settings.BASE_DIR.glob("static/vendor/lucide-*.svg"))
    offered = [each for source in finder._SOURCES for each in source(fresh(cast.gm), "a b")]
    for result in {each.view: each for each in offered}.values():
        assert f'id="{result.icon}"' in sprite, result.title
        if result.opens is not Opens.ACTION:
            page = gm.get(result.url, follow=True).text
            assert ("<html" if result.opens is Opens.PAGE else '"dialog-title"') in page, result


def test_names_stay_text(cast):
    change(cast.veikko, name='<b>"Väinö"')
    html = Visitor(cast.gm).text("campaigns:find", cast.campaign, q="vaino")
    assert re.search("&lt;b&gt;&quot;Väinö", html)


def test_a_finished_campaign_offers_only_reading(cast):
    campaign.set_finished(by(cast.gm), finished=True)
    assert {each.opens for each in finder.find(fresh(cast.gm), "r")} == {Opens.PAGE}


def test_a_name_is_found_first_without_its_article(cast):
    for name in ("Keeper of the Mill", "The Mill"):
        cast.character(cast.player, name)
    assert best(cast, "mill").title == "The Mill"

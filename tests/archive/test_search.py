import pytest

from archive import actions, excerpts
from archive.models import GameSession
from archive.search import Search
from campaigns.actions import talk
from rules.abilities import Ability
from sheets.actions import ability_tests
from tests.archive.evenings import end, start
from tests.cast import Visitor, by


def titles(cast, words="", **filters):
    return [hit.title for hit in Search(cast.player, words, **filters).run().hits]


@pytest.mark.parametrize("words", ["bjorn", "BJÖRN", "strasse zoe", "100%", "ЁЛКА"])
def test_case_and_accents_do_not_matter(cast, words):
    talk.tell_table(by(cast.gm), "Bjørn and Zoë take the Straße, 100% sure of the ёлка")
    talk.tell_table(by(cast.gm), "1000 paces")
    assert len(titles(cast, words)) == 1


def test_it_finds_characters_writing_narration_and_the_log(cast):
    session = start(cast)
    cast.item(cast.veikko, "Map", notes="Shows the lighthouse")
    actions.write_journal(by(cast.second), session, "Veikko saw a lighthouse")
    ability_tests.roll_test(
        by(cast.second, 3, narration="Up the lighthouse"), cast.ansa, Ability.DEX
    )
    end(cast, session)
    talk.tell_table(by(cast.gm), "The lighthouse is dark")
    journal, roll, note = (
        "First night: Journal: second",
        "Ansa passes DEX 10",
        "gm The lighthouse is dark",
    )
    assert titles(cast, "lighthouse") == ["Veikko", journal, note, roll]
    assert titles(cast, "lighthouse", character=cast.veikko) == ["Veikko", journal]
    assert titles(cast, "lighthouse", kind="tests") == [roll]
    assert titles(cast, "lighthouse", session=GameSession.objects.get()) == [journal, roll]


def test_a_hit_leads_to_its_entry_on_the_right_page_of_the_log(cast):
    for n in range(110):
        entry = talk.roll_dice(by(cast.gm, 1), f"d6 step{n}")
    player = Visitor(cast.player)
    results = Search(cast.player, "step").run(page=3)
    assert (results.count, len(results.hits), results.has_more) == (110, 30, False)
    address = player.get(Search(cast.player, "step109").run().hits[0].url).url
    assert address.endswith(f"?page=2#entry-{entry.public_id}")
    assert f'id="entry-{entry.public_id}"' in player.get(address).text
    talk.tell_table(by(cast.gm), "The wind drops")
    assert "/story/" in player.get(Search(cast.player, "wind").run().hits[0].url).url


def test_an_excerpt_has_whole_words_no_markup_and_the_hit_marked():
    text = f"# Night\n{'snow ' * 50}**a black Tööth** <b> {'ice ' * 50}"
    excerpt = excerpts.of_markdown(text, ["tooth"])
    assert excerpt.startswith("…snow ")
    assert " a black <mark>Tööth</mark> &lt;b&gt; ice " in excerpt
    assert excerpt.endswith(" ice…")


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ('"silver whistle"', 2),
        ("“Silver whistle”", 2),
        ('"silver whistle', 3),
        ("'silver whistle'", 3),
        ('"whistle silver"', 0),
        ('"silver whistle" found', 1),
        ("whistle,", 3),
        ("silver,whistle?", 3),
        ("(whistle).", 3),
        ('"(?"', 0),
        ("?!", 1),
    ],
)
def test_quotes_find_a_phrase_and_punctuation_is_ignored(cast, query, count):
    talk.tell_table(by(cast.gm), "You found a silver\nwhistle")
    talk.tell_table(by(cast.gm), "A whistle of silver?!")
    actions.write_journal(by(cast.player), start(cast), "I keep the **silver** whistle.")
    assert Search(cast.player, q=query).run().count == count


def test_a_hit_names_its_session(cast):
    session = start(cast, "The long night")
    talk.tell_table(by(cast.gm), "A lighthouse")
    end(cast, session)
    talk.tell_table(by(cast.gm), "Another lighthouse")
    page = Visitor(cast.player).text("archive:search", cast.campaign, q="lighthouse")
    later, during = page.split('<div class="row">')[1:]
    assert ("The long night" in later, "The long night" in during) == (False, True)

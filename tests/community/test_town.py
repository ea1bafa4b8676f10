import re

import pytest

from archive.actions import write_journal
from archive.models import GameSession
from archive.search import Search
from campaigns.actions import campaign, corrections, stars, talk
from campaigns.models import Campaign
from campaigns.refusals import NotAllowed, Refused
from community import timeline
from community.actions import downtime, offers
from community.models import Downtime, OfferedPage, Recap
from community.roster import Roster
from engine.live import revisions
from sheets.actions import characters, out_of_action
from sheets.models import Character
from tests.cast import Visitor, by, change, fresh, told
from tests.community.town import Outing, make_home
from world.actions import clocks, pages, showing
from world.models import Clock, Page

SECRET = "narwhal"


@pytest.fixture
def home(cast):
    return make_home(cast)


def page(gm, title, text="", *, shown=True, **more):
    pages.write_page(by(gm), title, text=text, **more)
    written = Page.objects.get(campaign=gm.campaign, title=title)
    if shown:
        showing.show_to_table(by(gm), written)
    return written


def days_of(character):
    return Downtime.objects.get(character=character).days


def test_the_roster_says_where_everyone_is_and_is_searched_filtered_and_sorted(home):
    change(home.character(home.player, "Åke", class_name="Wright", level=4), fate="dead", hp=0)
    change(home.character(home.second, "Oru", class_name="Wright", level=3), temporary=2)
    outing = Outing(home)

    def names(**filters):
        return [each.name for each in Roster(home.second, **filters).found]

    assert names() == ["Ansa", "Oru", "Veikko"]
    assert (names(show="away"), names(show="town")) == (["Veikko"], ["Ansa", "Oru"])
    assert (names(show="dead", q="ake"), names(show="mine")) == (["Åke"], ["Ansa", "Oru"])
    assert names(q="PLAYER") == ["Veikko"]
    assert names(class_name="Wright") == names(level=3) == ["Oru"]
    assert names(order="level")[0] == names(order="corruption")[0] == "Oru"
    shown = Visitor(home.gm).text("community:roster", home.campaign, show="away", level="x")
    assert ("The Drowned Bell" in shown, "Played " in shown, "Ansa" in shown) == (True, True, False)

    characters.edit_character(by(outing.gm), outing.veikko, {"name": "Aatos"})
    assert (names()[0], names(order="idle")[-1]) == ("Aatos", "Aatos")


def test_downtime_is_granted_to_those_in_town_spent_and_undone(home):
    outing = Outing(home)
    downtime.grant_downtime(by(home.gm), 3)
    downtime.grant_downtime(by(home.gm), 2, home.ansa)
    assert list(Downtime.objects.values_list("character__name", "days")) == [("Ansa", 5)]
    with pytest.raises(NotAllowed):
        downtime.grant_downtime(by(outing.gm), 99)

    clocks.add_clock(by(home.second), home.ansa, "A sled", 4)
    sled, second = Clock.objects.get(), Visitor(home.second)
    second.send("community:spend", home.ansa, days=1, project="other", words="Mends nets")
    assert "Ansa spends 1 day: Mends nets" in told(home.last_entry())
    assert second.send("community:spend", home.ansa, days=1, project="other").status_code == 422
    with pytest.raises(Refused, match="has 4 days"):
        downtime.spend_downtime(by(home.second), home.ansa, 5, sled)
    second.send("community:spend", home.ansa, days=4, project=sled.pk)
    assert (days_of(home.ansa), fresh(sled).is_full) == (0, True)
    corrections.undo(by(home.second), home.last_entry())
    assert (days_of(home.ansa), fresh(sled).filled) == (4, 0)


def test_a_project_is_ones_own_clock_or_one_on_an_open_quest_and_wastes_no_days(home):
    holders = {
        "Wall": page(home.gm, "Mend the wall", kind="quest"),
        "Doom": page(home.gm, "The Gloam"),
        "Hidden": page(home.gm, "A plot", kind="quest", shown=False),
        "Hers": home.ansa,
    }
    for name, holder in holders.items():
        clocks.add_clock(by(home.gm), holder, name, 2)
    downtime.grant_downtime(by(home.gm), 9)
    (wall,) = downtime.projects_of(home.veikko)
    with pytest.raises(Refused, match="not a project"):
        downtime.spend_downtime(by(home.player), home.veikko, 1, Clock.objects.get(name="Doom"))
    with pytest.raises(Refused, match="Wall needs only 2 days more"):
        downtime.spend_downtime(by(home.player), home.veikko, 3, wall)


def test_in_town_a_character_rests_in_light_and_pays_only_what_they_have(home):
    change(home.veikko, hp=1, temporary=3, coins=10)
    player = Visitor(home.player)
    player.send("community:rest", home.veikko)
    player.send("community:pay", home.veikko, to=home.ansa.pk, coins=7)
    assert player.send("community:pay", home.veikko, to=home.ansa.pk, coins=7).status_code == 409
    veikko = fresh(home.veikko)
    assert (veikko.hp, veikko.temporary, veikko.coins, fresh(home.ansa).coins) == (12, 0, 3, 7)


def test_a_game_reads_what_the_home_shows_everyone_and_nothing_else(home):
    osk = page(
        home.gm, "Osk", "Sells oil at [[the pier]].", gm_text=SECRET, aliases=f"{SECRET} man"
    )
    pier = page(home.gm, "Skerrow pier", "Tarred planks.", aliases="the pier")
    hidden = page(home.gm, "The plot", SECRET, shown=False)
    outing = Outing(home)
    own = page(outing.gm, "The bell", "Ask [[Osk]].\n\n![[Osk]]\n\n[[The plot]] [[narwhal man|he]]")
    game = outing.gm.campaign
    for seat in (outing.gm, outing.player):
        reader = Visitor(seat)
        read = reader.text("world:index", game, page=osk.pk)
        assert f'?page={pier.pk}" data-page>the pier' in read
        linked = reader.text("world:index", game, page=own.pk)
        assert ("Sells oil" in linked, f'{osk.pk}" data-page>he<' in linked) == (True, False)
        searched = reader.text("archive:search", game, q="oil")
        assert "Osk" in searched
        others = [
            reader.text("world:index", game, page=hidden.pk),
            reader.text("world:find", game, q="oil"),
        ]
        assert not re.search(f"{SECRET}|{hidden.pk}", "".join([read, searched, *others]))
        assert Search(seat, SECRET).run().count == 0
    gm = Visitor(outing.gm)
    assert gm.send("world:edit", osk, title="Mine").status_code == 403
    assert "Sells oil" in gm.text("encounters:screen", game, page=osk.pk)
    assert gm.open("archive:export_adventure", game, all_prep="on").status_code == 200

    showing.hide_page(by(home.gm), osk)
    assert "Sells oil" not in gm.text("world:index", game, page=osk.pk)


def test_a_games_gm_offers_a_page_without_its_secrets_and_an_organiser_takes_it(home):
    outing = Outing(home)
    bell = page(outing.gm, "The bell", "It rings under the ice.", gm_text=SECRET, aliases=SECRET)
    for seat in (home.player, home.gm):
        with pytest.raises(NotAllowed):
            offers.offer_page(by(seat), str(bell.pk), "The bell")
    diary = page(outing.player, "Diary", shown=False)
    with pytest.raises(Refused, match="no longer there"):
        offers.offer_page(by(home.second), str(diary.pk), "Diary")
    outing.end()
    assert "Offer to the shared" in Visitor(outing.gm).text(
        "world:index", bell.campaign, page=bell.pk
    )
    Visitor(outing.gm).send("community:offer_page", bell, title="The drowned bell")
    offer = OfferedPage.objects.get()
    assert SECRET not in str(home.state())
    assert not offer.page.is_seen_by(home.player)
    with pytest.raises(NotAllowed):
        offers.accept_page(by(home.second), offer)

    assert "Decline" in Visitor(home.gm).text("world:index", home.campaign, page=offer.page_id)
    Visitor(home.gm).send("community:accept_page", offer)
    taken = fresh(offer.page)
    assert (taken.is_open, taken.author, taken.text) == (True, None, "It rings under the ice.")


def test_the_recap_that_the_table_saw_goes_home_and_outlasts_the_game(home):
    outing = Outing(home)
    page(outing.gm, "The belfry")
    whispered = page(outing.gm, SECRET, shown=False)
    showing.show_to_players(by(outing.gm), whispered, [outing.player])
    stars.star(by(outing.gm), talk.roll_dice(by(outing.gm, 3, secret=True), f"d6 {SECRET}"))
    characters.level_up(by(outing.gm), outing.veikko, "3", {})
    eero = change(home.character(outing.player, "Eero"), hp=0, fate="dying")
    out_of_action.confirm_death(by(outing.gm), eero)
    write_up = GameSession.objects.get(campaign=outing.gm.campaign).notes.get()
    talk.write_note(by(outing.gm), write_up, "They rang it *twice*.", write_up.version)
    outing.end()
    campaign.delete_campaign(by(outing.gm))

    recap, organiser = Recap.objects.get(), Visitor(home.gm)
    assert SECRET not in str(home.state())
    assert "Eero dies" in [beat["text"] for beat in recap.highlights]
    read = organiser.text("community:recap", recap)
    assert all(each in read for each in ("The belfry", "reaches Level 2", "<em>twice</em>"))
    for view in ("community:timeline", "archive:index"):
        assert recap.get_absolute_url() in organiser.text(view, home.campaign)
    assert [hit.title for hit in Search(home.gm, "belfry").run().hits] == [
        "Recap: The Drowned Bell"
    ]


def test_the_timeline_pages_through_everything_once_and_holds_no_secret(home, monkeypatch):
    monkeypatch.setattr(timeline, "PAGE_SIZE", 2)
    home.character(home.player, "Kaisa")
    Outing(home).end()
    showing.show_to_players(by(home.gm), page(home.gm, SECRET, shown=False), [home.player])
    page(home.gm, "The thaw")
    corrections.undo(by(home.gm), characters.level_up(by(home.gm), home.ansa, "1", {}))
    first = timeline.of(home.campaign)
    ([shown], recap), second = first.parts, timeline.of(home.campaign, first.older)
    assert (shown.text, recap.title) == ("Shown: The thaw", "The Drowned Bell")
    assert ([each.text for each in second.parts[0]], second.older) == (
        ["Kaisa joins the roster"],
        None,
    )


def test_a_search_at_home_covers_each_game_as_the_searcher_may_see_it_there(home):
    outing = Outing(home)
    talk.tell_table(by(outing.gm), "A walrus barks")
    talk.roll_dice(by(outing.gm, 3, secret=True), "d6 walrus")
    page(outing.gm, "Open", "A walrus sleeps", gm_text=SECRET)
    page(outing.gm, "Hidden", "A walrus plots", shown=False)
    page(home.gm, "Organisers only", "A walrus pays", shown=False)
    write_journal(by(outing.player), GameSession.objects.get(), "I saw a walrus")
    home.item(outing.veikko, "Walrus tusk")

    def found(seat, words="walrus"):
        return [(hit.title[:6], hit.game) for hit in Search(seat, words).run().hits]

    game = "The Drowned Bell"
    assert {("Veikko", ""), ("Open", game), ("Sessio", game)} < set(found(home.player))
    assert (len(found(home.player)), len(found(home.second))) == (5, 7)
    assert found(home.gm) == [("Organi", "")]
    assert (found(home.player, SECRET), found(home.second, SECRET)) == ([], [("Open", game)])
    assert SECRET not in Visitor(home.player).text("archive:search", home.campaign, q="walrus")


def test_a_homes_party_is_only_those_whom_the_organisers_pick(home):
    home.character(home.player, "Kaisa")
    assert [str(each) for each in Character.objects.party(home.campaign.pk)] == ["Veikko", "Ansa"]
    assert (
        "Kaisa"
        not in Visitor(home.second).text("campaigns:table", home.campaign).split('id="log"')[0]
    )


def test_a_campaign_forgets_its_revisions_when_they_grow_and_nothing_goes_stale(cast, monkeypatch):
    player = Visitor(cast.player)
    player.text("sheets:sheet", cast.veikko)
    monkeypatch.setattr(revisions, "MAX_TOPICS", 3)
    for coins in (11, 22):
        characters.edit_character(by(cast.gm), cast.veikko, {"coins": coins})
        assert len(Campaign.objects.get(pk=cast.campaign.pk).revisions) <= 4
        assert f"<b>{coins}</b>" in player.text("sheets:sheet", cast.veikko)

"""A scene and a whole fight, played by four people who are never online together."""

import contextlib
import os
import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from campaigns.actions import campaign, talk
from campaigns.models import Post
from story import deadlines
from story.models import Bookmark, Reminder
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.hands import dialog, press, tap
from tests.cast import by, change, fresh, url
from tests.encounters.fight import Fight

# As "My own dice" sends them: a test shows the given face, and every blow deals 6.
SCRIPT_THE_DICE = """(face) => document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.verb !== "post") return;
    detail.formData.set("roll-own_dice", "on");
    detail.formData.set("roll-given", detail.formData.get("moves") ? `${face} 6` : face);
}, true)"""


def photograph(page, name):
    if folder := os.environ.get("POLARHACK_TEST_SCREENSHOTS"):
        for theme in ("dark", "light"):
            page.emulate_media(color_scheme=theme)
            page.screenshot(path=Path(folder, theme, f"by-post-{name}.png"))


def thread(page):
    return page.locator("#thread")


def awaited(page):
    return page.get_by_role("region", name="Who is awaited")


def post(page, text):
    page.get_by_label("Your post").fill(text)
    tap(page.get_by_role("button", name="Post", exact=True))
    expect(page.get_by_label("Your post")).to_have_value("")


def from_a_menu(page, what, name, label, value, submit):
    press(page, f"More for {what}")
    press(page, name)
    dialog(page).get_by_label(label).fill(value)
    press(dialog(page), submit)
    expect(dialog(page)).to_be_hidden()


def let_two_days_pass(campaign):
    campaign.entries.update(at=F("at") - timedelta(days=2))
    change(campaign, name=campaign.name)
    deadlines.keep_all()
    Reminder.objects.update(due=timezone.now())
    deadlines.keep_all()


@pytest.mark.slow
def test_a_scene_and_a_fight_are_played_by_post(cast, visit):
    third = cast.seat("third")
    oru = cast.character(third, "Oru")
    for character in (cast.veikko, oru):
        cast.item(character, "Axe", kind="weapon", reach="melee", damage="d8", held=True)
    fight = Fight(cast)
    fight.add("Husk", hp="10")
    change(fight.encounter, uses_distance=False, advances_itself=True)

    @contextlib.contextmanager
    def online(member, face=3):
        device = LAPTOP if member.is_gm else PHONE
        page = visit(member, "story:index", cast.campaign, device=device)
        page.evaluate(SCRIPT_THE_DICE, face)
        yield page
        page.context.close()

    with online(cast.gm) as page:
        from_a_menu(page, "the story", "Deadline", "Hours", "48", "Save")
        tap(page.get_by_text("Ask for answers"))
        page.get_by_role("checkbox", name="Everyone").check()
        post(page, "The river has frozen in mid-leap.\n\nSomething under it is *keeping pace*.")
        expect(awaited(page).locator(".row")).to_have_count(3)
        from_a_menu(page, "this post", "Start a scene here", "Title", "The ford", "Start it")
        expect(page.get_by_role("heading", name="The ford")).to_be_visible()

    with online(cast.player) as page:
        page.get_by_label("Your post").fill("Veikko goes first, on his toes. [[DEX]]")
        page.reload()
        page.evaluate(SCRIPT_THE_DICE, 3)
        expect(page.get_by_label("Your post")).to_have_value(
            "Veikko goes first, on his toes. [[DEX]]"
        )
        post(page, page.get_by_label("Your post").input_value())
        expect(thread(page)).to_contain_text("Veikko passes DEX 10")
        press(page.get_by_role("article", name="Veikko"), "More for this post")
        press(page, "Edit")
        dialog(page).get_by_label("Post").fill("Veikko goes first, swearing softly. [[DEX]]")
        press(dialog(page), "Save")
        expect(page.get_by_role("article", name="Veikko")).to_contain_text("edited")
        expect(awaited(page)).not_to_contain_text("Veikko")

    with online(cast.second) as page:
        page.locator("#post-voice").select_option(label="Out of character")
        post(page, "Sorry, busy week ahead.")
        page.locator("#post-voice").select_option(label="Ansa")
        post(page, "Ansa follows in his tracks, and does not look down.")
        expect(awaited(page)).not_to_contain_text("Ansa")
        photograph(page, "phone")
        page.get_by_label("Fold talk").check()
        expect(page.get_by_text("Sorry, busy week")).to_be_hidden()

    with online(third) as page:
        with page.expect_response("**/story/read/"):
            press(page, "Pass for Oru")
            page.get_by_label("Your post").scroll_into_view_if_needed()
        expect(awaited(page)).to_have_count(0)
    assert Bookmark.objects.filter(member=third).exists()

    with online(cast.gm) as page:
        post(page, "The ice lifts like a lid.\n\n[[Ambush]]")
        press(thread(page), "Start")
        press(dialog(page), "Call initiative")
        expect(thread(page).locator("[data-tag=fight-start]")).to_be_visible()
        expect(page.get_by_role("article", name="Narrator").last).to_contain_text("is under way")
        page.goto(fight.encounter.get_absolute_url())
        expect(awaited(page)).to_contain_text(re.compile("Oru.*, to roll initiative"))
        photograph(page, "screen")

    for member, face in ((third, 18), (cast.second, 3)):
        with online(member, face) as page:
            expect(page.locator(".passage--unread")).to_be_in_viewport()
            press(page, "Initiative")
            expect(page.locator("#initiative")).to_have_count(0)

    with online(cast.player) as page:
        press(page, "Initiative")
        page.get_by_label("The turn of Veikko").select_option(index=1)
        page.get_by_label("Your post").fill("He brings the axe round with both hands.")
        photograph(page, "turn")
        post(page, "He brings the axe round with both hands.")
        expect(awaited(page)).not_to_contain_text("Veikko")
        expect(awaited(page)).to_contain_text("Ansa, to act")
    assert fight.hp("Husk") == 4

    let_two_days_pass(cast.campaign)

    with online(cast.gm) as page:
        expect(thread(page)).to_contain_text("Ansa misses the deadline")
        expect(awaited(page)).to_contain_text("The GM")
        photograph(page, "laptop")
        page.goto(fight.encounter.get_absolute_url())
        press(page, "Foes act")
        expect(awaited(page)).to_contain_text("to defend")

    with online(fight.waiting()[0].call.character.owner) as page:
        press(page, "Dodge")
        expect(awaited(page)).to_contain_text("Oru, to act")

    with online(third) as page:
        page.goto(url("campaigns:home"))
        photograph(page, "home")
        page.goto(url("story:index", cast.campaign))
        page.evaluate(SCRIPT_THE_DICE, 3)
        page.get_by_label("The turn of Oru").select_option(index=1)
        post(page, "Oru finishes it, and apologises to the river.")
    assert fight.hp("Husk") == 0

    with online(cast.gm) as page:
        page.goto(fight.encounter.get_absolute_url())
        press(page, "End encounter")
        expect(awaited(page)).to_have_count(0)
    assert fresh(fight.encounter).state == "ended"


def test_a_draft_comes_back_asking_whom_it_asked(cast, visit):
    page = visit(cast.gm, "story:index", cast.campaign)
    page.get_by_label("Your post").fill("Who opens it?")
    page.get_by_text("Ask for answers").click()
    asks = page.get_by_role("group", name="Ask for answers from")
    asks.locator("label", has_text="Veikko").click()
    page.reload()
    expect(asks.get_by_label("Veikko")).to_be_checked()
    expect(asks.get_by_label("Ansa")).not_to_be_checked()
    post(page, "Who opens it?")
    expect(page.get_by_role("region", name="Who is awaited")).to_contain_text("Veikko")
    page.reload()
    expect(page.locator("[name=ask]:checked")).to_have_count(0)


def test_a_draft_comes_back_as_the_whisper_that_it_was_and_hears_of_later_posts(cast, visit):
    page = visit(cast.player, "story:index", cast.campaign, device=PHONE)
    page.locator("#post-to").select_option(label="Only the GM")
    post(page, "May I?")
    page.get_by_label("Your post").fill("I take the bell.")
    talk.tell_table(by(cast.second), "Ansa counts the bells.", cast.ansa)
    page.reload()
    expect(page.get_by_label("Your post")).to_have_value("I take the bell.")
    tap(page.get_by_role("button", name="Post", exact=True))
    expect(page.get_by_role("alert")).to_contain_text("Ansa posted while you were writing")
    post(page, "I take the bell.")
    assert Post.objects.get(text="I take the bell.").audience == cast.player.pk.hex


def test_a_story_that_ends_while_open_keeps_only_unposted_words(visit, cast):
    talk.tell_table(by(cast.gm), "The lamp is lit.")
    idle, writing = (visit(who, "story:index", cast.campaign) for who in (cast.player, cast.second))
    writing.get_by_label("Your post").fill("One last word")
    campaign.set_finished(by(cast.gm), finished=True)
    for page in (idle, writing):
        expect(thread(page)).to_contain_text("The story is finished")
        expect(page.get_by_role("button", name="Post", exact=True)).to_be_hidden()
    expect(idle.locator("#composer")).to_be_hidden()
    expect(writing.get_by_label("Your post")).to_be_visible()
    campaign.set_finished(by(cast.gm), finished=False)
    post(writing, "And one more")

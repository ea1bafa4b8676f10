"""Every URL, as GM, owner, other player, outsider and anonymous."""

import contextlib
import copy
from urllib.parse import urlsplit

import pytest
from django.db import transaction
from django.urls import resolve

from accounts.heavy import Work, mark_of
from tests.cast import Cast, Visitor
from tests.forms import field_names, submitted
from tests.polarhack_site.scenes import SCENES, TYPED
from tests.polarhack_site.world import ROUTES, World

IN, SIGN_IN = "in", "sign-in"

# What the GM, the owner, another player, an outsider and an anonymous visitor get.
ANYONE = (IN, IN, IN, IN, IN)
SIGNED_IN = (IN, IN, IN, IN, SIGN_IN)
MEMBERS = (IN, IN, IN, 404, SIGN_IN)
OWNER = (IN, IN, 403, 404, SIGN_IN)
OWNER_IN_SECRET = (IN, IN, 404, 404, SIGN_IN)
GMS = (IN, 403, 403, 404, SIGN_IN)
GMS_IN_SECRET = (IN, 404, 404, 404, SIGN_IN)
# What exists only once the host has set it up.
NOBODY = (404, 404, 404, 404, 404)

BODY = "hp hinder unhinder start_ongoing tick end_ongoing add_effect end_effect"
GROUPS = [
    (ANYONE, "", "health"),
    (ANYONE, "accounts:", "login signup recover theme"),
    (SIGNED_IN, "accounts:", "password logout"),
    (ANYONE, "campaigns:", "primer manual chapter manual_picture"),
    (ANYONE, "campaigns:", "join"),
    (ANYONE, "sheets:", "worker"),
    (SIGNED_IN, "campaigns:", "home new"),
    (MEMBERS, "campaigns:", "table settings rules leave stream log tell_table older"),
    (OWNER, "campaigns:", "undo switch_row"),
    (OWNER_IN_SECRET, "campaigns:", "reveal"),
    (MEMBERS, "campaigns:", "star unstar"),
    (GMS, "campaigns:", "rename delete restore house_rules promote demote remove amend"),
    (GMS, "campaigns:", "invite replace_invite former_seat find"),
    (SIGNED_IN, "sheets:", "keep_alone"),
    (MEMBERS, "sheets:", "mine new roll_scores preview type_in blank suggest dice_box"),
    (MEMBERS, "sheets:", "sheet print portrait whisper"),
    (MEMBERS, "sheets:", "item stigma fallen risen"),
    (MEMBERS, "sheets:", "stash_add stash_coins stash_drop"),
    (OWNER, "sheets:", "edit coins delete restore level_up retire unretire test gain rest answer"),
    (OWNER, "sheets:", "upload_portrait remove_portrait move_coins take edit_note"),
    (OWNER, "sheets:", "add_companion edit_companion dismiss_companion"),
    (OWNER, "sheets:", "add_stigma roll_stigma edit_stigma cure_stigma"),
    (OWNER, "sheets:", "quick_add add_item edit_item use use_on roll_ammunition bind refill"),
    (OWNER, "sheets:", "item_up item_down give put_in_stash drop receive_help roll_out_of_action"),
    (OWNER, "sheets:", "quantity wear take_off end_hunger"),
    (GMS, "sheets:", "identify"),
    (OWNER, "sheets:character:", BODY),
    (OWNER, "sheets:companion:", BODY),
    (GMS, "sheets:", "pick_party call_test answer_all cancel cancel_all"),
    (GMS, "sheets:", "party_coins"),
    (GMS, "sheets:", "party_damage party_healing party_gain party_rest hand_over cleanse"),
    (GMS, "sheets:", "tarring_up tarring_down make_permanent remove_stigma confirm_death spare"),
    (OWNER, "encounters:", "initiative move_left move_right stand_up aid improvise finish"),
    (OWNER, "encounters:", "attack attack_with defend options"),
    (GMS, "encounters:", "screen list new new_creature edit add_foes quick_add"),
    (GMS, "encounters:", "make_up join call_initiative roll_for_the_rest next_phase pause"),
    (GMS, "encounters:", "resume end combatant put_in_lane put_in_phase remove damage edit_foe"),
    (GMS, "encounters:", "hide reveal show_stats hide_stats apply_hit cancel_defence"),
    (GMS, "encounters:", "defend_all encounter notes duplicate odds"),
    (GMS, "encounters:", "attack_together foes_act oracle pick_a_fight"),
    (GMS, "encounters:foe:", BODY),
    (GMS, "encounters:foe_attacks:", "add edit remove"),
    (GMS_IN_SECRET, "encounters:", "edit_creature discard start"),
    (GMS_IN_SECRET, "encounters:creature_attacks:", "add edit remove"),
    (GMS, "library:", "shelf rows reset add_class add_equipment copy paste pick_table"),
    (MEMBERS, "world:", "index tab find new preview suggest follow read backlinks mentions"),
    (MEMBERS, "world:", "zoom picture"),
    (ANYONE, "world:", "room_picture"),
    (OWNER, "world:", "edit tick set_status delete upload_picture remove_picture pins"),
    (OWNER, "world:", "reveal_pin remove_pin"),
    (GMS, "world:", "pin unpin show show_to_table hide take_off_the_room meet"),
    (MEMBERS, "archive:", "export_pages"),
    (GMS, "archive:", "import_pages import_adventure export_adventure share_adventure"),
    (GMS, "archive:", "offer_characters withdraw_characters"),
    (MEMBERS, "archive:", "take_character"),
    (OWNER, "world:", "claim claim_one buy sell ask_price character_clock"),
    (OWNER, "world:", "edit_clock clock_on clock_back remove_clock"),
    (GMS, "world:", "encounter_loot stash_loot shop close_shop edit_loot_item remove_loot_item"),
    (GMS, "world:", "name_price"),
    (GMS, "library:", "add_feature"),
    (GMS_IN_SECRET, "library:", "edit_feature"),
    (GMS_IN_SECRET, "world:", "page_loot page_clock reveal_loot discard_loot"),
    (ANYONE, "encounters:", "room room_stream"),
    (SIGNED_IN, "notices:", "index items count open clear subscribe unsubscribe"),
    (ANYONE, "notices:", "manifest worker"),
    (GMS, "encounters:", "room_link open_room close_room"),
    (MEMBERS, "sheets:", "manifest"),
    (MEMBERS, "journeys:", "index"),
    (GMS, "journeys:", "plan provisions days_pass change show_road pick_light"),
    (GMS, "journeys:", "next_day wait turn_back arrive end"),
    (GMS_IN_SECRET, "journeys:", "set_out discard show_event"),
    (GMS, "journeys:", "new_site"),
    (GMS_IN_SECRET, "journeys:", "change_site remove_site add_room change_room remove_room"),
    (GMS_IN_SECRET, "journeys:", "add_way change_way remove_way reveal_way unlock_way"),
    (GMS_IN_SECRET, "journeys:", "enter go search wait_a_turn rest_in_site leave_site"),
    (MEMBERS, "journeys:", "seen_map"),
    (ANYONE, "journeys:", "room_map"),
    (SIGNED_IN, "herald:", "my_id"),
    (GMS, "herald:", "channel status test disconnect"),
    (MEMBERS, "story:", "index from earlier thread mark_read post scenes awaited write away"),
    (OWNER, "story:", "withdraw pass back"),
    (GMS, "story:", "edit versions start_scene deadline"),
    (SIGNED_IN, "bot:", "link unlink"),
    (NOBODY, "bot:", "interactions"),
    (SIGNED_IN, "archive:", "import_campaign free_space"),
    (MEMBERS, "archive:", "index search departed day session journal entry"),
    (MEMBERS, "archive:", "history past_sheet chronicle log_csv import_character"),
    (OWNER, "archive:", "export_character edit_note move"),
    (GMS, "archive:", "start end edit_session remove_session from_day finish reopen"),
    (GMS, "archive:", "export_campaign"),
    (GMS, "library:", "download_equipment download_bestiary add_stand_ins decline_stand_ins"),
    (GMS_IN_SECRET, "library:", "edit_class edit_equipment remove edit_table put_rows_back"),
    (GMS_IN_SECRET, "library:", "to_encounter to_character emblem"),
    (GMS_IN_SECRET, "library:", "roll_table edit_table_row replace_table download_table"),
    (ANYONE, "community:", "feed"),
    (MEMBERS, "community:", "games game feed_link sign_up"),
    (OWNER, "community:", "withdraw"),
    (GMS, "community:", "make_home unmake_home anyone_runs only_chosen_run let_run stop_running"),
    (GMS, "community:", "new_game edit_game set_out end_game hand_over call_home pick unpick"),
    (MEMBERS, "community:", "roster timeline recap"),
    (OWNER, "community:", "review ask_again spend pay rest"),
    (GMS, "community:", "roster_rules grant grant_one accept send_back"),
    (GMS_IN_SECRET, "community:", "offer_page"),
    ((IN, 403, 404, 404, SIGN_IN), "community:", "accept_page"),
    (OWNER_IN_SECRET, "community:", "decline_page"),
]
EXPECTED = {prefix + name: who for who, prefix, names in GROUPS for name in names.split()}

JUNK = ["", "x" * 30_000, "-1", "9" * 40, "1e400", "a\x00b", "<b>& ❄", "٣"]
SENT_WITH_ANY = [
    "sign",
    "amount",
    "lane",
    "phase",
    "guard",
    "name",
    "wanted",
    "dice",
    "also",
    "hindrance",
]


@contextlib.contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def outcome(response):
    if response.status_code == 302 and response.url.startswith("/accounts/login/?next"):
        return SIGN_IN
    return IN if response.status_code in (200, 204, 302) else response.status_code


def filled_in(visitor, path, scene):
    """What a POST needs to go through."""
    page = visitor.get(path).getvalue().decode(errors="replace")
    data = dict(TYPED)
    if "<form" in page:
        data = submitted(page) | {name: TYPED[name] for name in field_names(page) & TYPED.keys()}
    return data | (scene if isinstance(scene, dict) else {})


def heavy_work_in(response):
    """The kinds of work that a view may be marked with, going by what its GET gives."""
    if response.streaming or "attachment" in response.get("Content-Disposition", ""):
        return "GET", {Work.DOWNLOAD}
    page = response.getvalue().decode(errors="replace")
    if 'type="password"' in page:
        return "POST", {Work.PASSWORD}
    if 'type="file"' in page:
        return "POST", {Work.PICTURE} if 'accept="image/' in page else {Work.IMPORT, Work.LIBRARY}
    return None


def test_every_url_has_an_expectation():
    assert sorted(EXPECTED) == sorted(ROUTES)


class TestInOneWorld:
    """Building the world costs more than asking for a URL, so these tests share one."""

    @pytest.fixture(scope="class")
    @staticmethod
    def world(django_db_setup, django_db_blocker):
        with django_db_blocker.unblock(), rolled_back():
            yield World(Cast())

    @pytest.fixture(scope="class")
    @staticmethod
    def cookies(world):
        cast = world.cast
        people = (cast.gm, cast.player, cast.second, cast.outsider, None)
        return {person: Visitor(person).cookies for person in people}

    @pytest.mark.django_db
    @pytest.mark.parametrize("name", sorted(EXPECTED))
    def test_who_gets_in(self, world, cookies, name):
        """Everyone sends what would go through, so a form's or a rule's refusal hides nothing."""
        visitor, path = Visitor(), world.url(name)
        scene = SCENES[name](world) if name in SCENES else None
        visitor.cookies = copy.deepcopy(cookies[world.cast.gm])
        with rolled_back():
            data = filled_in(visitor, path, scene) | {"roll-anyway": "on"}
        query = {"dice": "d6"} if name == "sheets:dice_box" else {}
        for person, expected in zip(cookies, EXPECTED[name], strict=True):
            outcomes = set()
            for ask, sent in ((visitor.get, query), (visitor.post, data)):
                visitor.cookies = copy.deepcopy(cookies[person])
                with rolled_back():
                    outcomes.add(outcome(ask(path, copy.deepcopy(sent))))
            assert outcomes - {405} == {expected}, person

    @pytest.mark.django_db
    def test_every_download_upload_and_password_is_heavy_work(self, world):
        gm, found = Visitor(world.cast.gm), set()
        for name, expected in EXPECTED.items():
            path = world.url(name)
            with rolled_back():
                answer = (Visitor() if expected == ANYONE else gm).get(path)
            if heavy := heavy_work_in(answer):
                method, kinds = heavy
                mark = mark_of(resolve(urlsplit(path).path).func)
                assert mark, name
                assert (mark.work in kinds, mark.applies_to(method)) == (True, True), name
                found.add(mark.work)
        assert found == set(Work) - {Work.ODDS}
        # Nothing in their pages shows that these are heavy.
        for name in ("library:copy", "library:reset", "accounts:recover", "encounters:odds"):
            assert mark_of(resolve(world.url(name)).func), name


@pytest.mark.slow
@pytest.mark.both_databases
def test_junk_in_any_field_of_any_form_is_never_a_server_error(cast):
    world, gm = World(cast), Visitor(cast.gm)
    tried = 0
    for name in ROUTES.keys() - {"accounts:logout"}:
        path = world.url(name)
        visitor = Visitor() if name in ("accounts:login", "accounts:signup") else gm
        page = visitor.get(path).getvalue().decode(errors="replace")
        is_form = "<form" in page and "<html" not in page
        fields = field_names(page) if "<form" in page else SENT_WITH_ANY
        as_shown = submitted(page)
        for junk in JUNK:
            everything = dict.fromkeys(fields, junk)
            one_by_one = (as_shown | {field: junk} for field in fields if "initial-" not in field)
            for data in [everything, *(one_by_one if is_form and junk in JUNK[3:6] else ())]:
                with rolled_back():
                    assert visitor.post(path, data).status_code < 500, (name, data)
                tried += 1
            assert visitor.get(path, {k: v[:200] for k, v in everything.items()}).status_code < 500
    assert tried > 1500


@pytest.mark.parametrize("field", ["modifier", "narration", "given", "faces"])
def test_junk_in_the_roll_options_gets_a_message(cast, field):
    for junk in ("x" * 3000, "a\x00b"):
        response = Visitor(cast.player).send(
            "sheets:test", cast.veikko, "STR", **{f"roll-{field}": junk}
        )
        assert response.status_code == 409

from django.contrib.auth.decorators import login_not_required
from django.urls import URLResolver, include, path
from django.views.generic import TemplateView

from campaigns.views import notes
from engine.web.shortcuts import register_one_of
from rules.abilities import Ability
from sheets.forms.characters import PARTS
from sheets.models import Body, Character, CharacterNote, Companion
from sheets.models.thing import Kind
from sheets.views import (
    cards,
    characters,
    corruption,
    creation,
    effects,
    gear,
    harm,
    out_of_action,
    party,
    portraits,
    rolls,
    sheet,
    stash,
    talk,
)

app_name = "sheets"

register_one_of("ability", Ability)
register_one_of("part", PARTS)
register_one_of("kind", Kind)

worker = login_not_required(
    TemplateView.as_view(template_name="sheets/worker.js", content_type="text/javascript")
)


def body_urls(prefix: str, model: type[Body]) -> URLResolver:
    urls = [
        path("hp/", harm.hp, name="hp"),
        path("hindrances/", harm.hinder, name="hinder"),
        path("hindrances/remove/", harm.unhinder, name="unhinder"),
        path("effects/", effects.add, name="add_effect"),
        path("effects/<uuid:source_id>/end/", effects.end, name="end_effect"),
        path("ongoing/", harm.start_ongoing, name="start_ongoing"),
        path("ongoing/<uuid:source_id>/tick/", harm.tick, name="tick"),
        path("ongoing/<uuid:source_id>/end/", harm.end_ongoing, name="end_ongoing"),
    ]
    namespace = str(model._meta.model_name)
    return path(f"{prefix}/<uuid:body_id>/", include((urls, namespace)), {"model": model})


campaign_urls = [
    path("my-sheet/", sheet.mine, name="mine"),
    path("new-character/", creation.new, name="new"),
    path("new-character/roll/", creation.roll_scores, name="roll_scores"),
    path("new-character/preview/", creation.preview, name="preview"),
    path("new-character/type-in/", creation.type_in, name="type_in"),
    path("blank-sheet/", sheet.blank, name="blank"),
    path("equipment-names/", gear.suggest, name="suggest"),
    path("stash/add/", stash.add, name="stash_add"),
    path("stash/coins/", stash.coins, name="stash_coins"),
    path("dice/", talk.dice_box, name="dice_box"),
    path("whisper/", talk.whisper, name="whisper"),
    path("party/pick/", party.pick_party, name="pick_party"),
    path("party/test/", party.call_test, name="call_test"),
    path("party/damage/", party.damage, name="party_damage"),
    path("party/coins/", party.coins, name="party_coins"),
    path("party/healing/", party.healing, name="party_healing"),
    path("party/corruption/", party.gain, name="party_gain"),
    path("party/rest/", party.rest, name="party_rest"),
]
character_urls = [
    path("hunger/end/", effects.end_hunger, name="end_hunger"),
    path("", sheet.sheet, name="sheet"),
    path("print/", sheet.printable, name="print"),
    path("fallen/", cards.fallen, name="fallen"),
    path("risen/", cards.risen, name="risen"),
    path("level-up/", characters.level_up, name="level_up"),
    path("retire/", characters.set_retired, {"retired": True}, name="retire"),
    path("unretire/", characters.set_retired, {"retired": False}, name="unretire"),
    path("portrait/", portraits.upload, name="upload_portrait"),
    path("portrait/remove/", portraits.remove, name="remove_portrait"),
    path("stash/coins/", stash.move_coins, name="move_coins"),
    path("stash/<uuid:stashed_id>/", stash.take, name="take"),
    path("manifest.json", sheet.manifest, name="manifest"),
    path("edit/<part:part>/", characters.edit, name="edit"),
    path("coins/", characters.coins, name="coins"),
    path("hand-over/", characters.hand_over, name="hand_over"),
    path("delete/", characters.delete, name="delete"),
    path("restore/", characters.restore, name="restore"),
    path("companions/new/", characters.add_companion, name="add_companion"),
    path("test/<ability:ability>/", rolls.test, name="test"),
    path("corruption/", party.gain, name="gain"),
    path("rest/", party.rest, name="rest"),
    path("cleanse/", corruption.cleanse, name="cleanse"),
    path("tarring/up/", corruption.shift_tarring, {"up": True}, name="tarring_up"),
    path("tarring/down/", corruption.shift_tarring, {"up": False}, name="tarring_down"),
    path("stigmas/new/", corruption.add_stigma, name="add_stigma"),
    path("stigmas/roll/", corruption.roll_stigma, name="roll_stigma"),
    path("items/", gear.quick_add, name="quick_add"),
    path("items/new/<kind:kind>/", gear.add, name="add_item"),
    path("out-of-action/help/", out_of_action.receive_help, name="receive_help"),
    path("out-of-action/roll/", out_of_action.roll, name="roll_out_of_action"),
    path("out-of-action/die/", out_of_action.confirm_death, name="confirm_death"),
    path("out-of-action/spare/", out_of_action.spare, name="spare"),
]
item_urls = [
    path("", gear.edit, name="edit_item"),
    path("card/", cards.item, name="item"),
    path("use/", gear.use, name="use"),
    path("use-on/", gear.use_on, name="use_on"),
    path("roll-ammunition/", gear.roll_ammunition, name="roll_ammunition"),
    path("wear/", gear.wear, {"on": True}, name="wear"),
    path("take-off/", gear.wear, {"on": False}, name="take_off"),
    path("bind/", gear.bind, name="bind"),
    path("identify/", gear.identify, name="identify"),
    path("quantity/", gear.quantity, name="quantity"),
    path("refill/", gear.refill, name="refill"),
    path("up/", gear.move, {"up": True}, name="item_up"),
    path("down/", gear.move, {"up": False}, name="item_down"),
    path("give/", gear.give, name="give"),
    path("stash/", stash.put, name="put_in_stash"),
    path("drop/", gear.drop, name="drop"),
]
stigma_urls = [
    path("", corruption.edit_stigma, name="edit_stigma"),
    path("card/", cards.stigma, name="stigma"),
    path("cure/", corruption.cure_stigma, name="cure_stigma"),
    path("make-permanent/", corruption.make_permanent, name="make_permanent"),
    path("remove/", corruption.remove_stigma, name="remove_stigma"),
]
call_urls = [
    path("answer/", rolls.answer, name="answer"),
    path("answer-all/", rolls.answer, {"whole_batch": True}, name="answer_all"),
    path("cancel/", rolls.cancel, name="cancel"),
    path("cancel-all/", rolls.cancel, {"whole_batch": True}, name="cancel_all"),
]
companion_urls = [
    path("", characters.edit_companion, name="edit_companion"),
    path("dismiss/", characters.dismiss_companion, name="dismiss_companion"),
]
urlpatterns = [
    # A service worker serves the addresses below its own.
    path("characters/worker.js", worker, name="worker"),
    path("characters/alone/", creation.keep_alone, name="keep_alone"),
    path("campaigns/<uuid:campaign_id>/", include(campaign_urls)),
    path("characters/<uuid:character_id>/", include(character_urls)),
    path("items/<uuid:item_id>/", include(item_urls)),
    path("stigmas/<uuid:stigma_id>/", include(stigma_urls)),
    path("calls/<uuid:call_id>/", include(call_urls)),
    path("companions/<uuid:companion_id>/", include(companion_urls)),
    path("portraits/<uuid:portrait_id>/", portraits.show, name="portrait"),
    path("stash/<uuid:stashed_id>/drop/", stash.drop, name="stash_drop"),
    path("notes/<uuid:note_id>/edit/", notes.edit, {"model": CharacterNote}, name="edit_note"),
    body_urls("characters", Character),
    body_urls("companions", Companion),
]

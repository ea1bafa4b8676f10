from django.urls import URLResolver, include, path

from encounters.actions.opposition import foes_act
from encounters.actions.running import call_initiative, end, pause, resume
from encounters.models import Creature, Foe, StatBlock
from encounters.views import (
    alone,
    bestiary,
    marshalling,
    odds,
    opposition,
    preparing,
    room,
    running,
    screen,
    turn,
)
from sheets.urls import body_urls

app_name = "encounters"


def attack_urls(prefix: str, model: type[StatBlock]) -> URLResolver:
    urls = [
        path("new/", bestiary.add_attack, name="add"),
        path("<slug:key>/", bestiary.edit_attack, name="edit"),
        path("<slug:key>/remove/", bestiary.remove_attack, name="remove"),
    ]
    namespace = f"{model._meta.model_name}_attacks"
    return path(f"{prefix}/<uuid:block_id>/attacks/", include((urls, namespace)), {"model": model})


campaign_urls = [
    path("screen/", screen.screen, name="screen"),
    path("encounters/", preparing.encounters, name="list"),
    path("encounters/new/", preparing.new, name="new"),
    path("room/", room.link_dialog, name="room_link"),
    path("room/open/", room.set_link, {"is_open": True}, name="open_room"),
    path("room/close/", room.set_link, {"is_open": False}, name="close_room"),
    path("oracle/", alone.oracle, name="oracle"),
    path("creatures/new/", bestiary.new, name="new_creature"),
]
encounter_urls = [
    path("", preparing.detail, name="encounter"),
    path("odds/", odds.show, name="odds"),
    path("edit/", preparing.edit, name="edit"),
    path("notes/", preparing.notes, name="notes"),
    path("duplicate/", preparing.duplicate, name="duplicate"),
    path("discard/", preparing.discard, name="discard"),
    path("foes/", preparing.add_foes, name="add_foes"),
    path("foes/quick/", preparing.quick_add, name="quick_add"),
    path("foes/make-up/", preparing.make_up, name="make_up"),
    path("start/", running.start, name="start"),
    path("join/", running.join, name="join"),
    path("initiative/", running.direct, {"action": call_initiative}, name="call_initiative"),
    path("initiative/rest/", running.roll_for_the_rest, name="roll_for_the_rest"),
    path("defences/", turn.defend_all, name="defend_all"),
    path("next-phase/", running.next_phase, name="next_phase"),
    path("foes/act/", running.direct, {"action": foes_act}, name="foes_act"),
    path("pause/", running.direct, {"action": pause}, name="pause"),
    path("resume/", running.direct, {"action": resume}, name="resume"),
    path("end/", running.direct, {"action": end}, name="end"),
]
combatant_urls = [
    path("", marshalling.combatant, name="combatant"),
    path("lane/", marshalling.put_in_lane, name="put_in_lane"),
    path("phase/", marshalling.put_in_phase, name="put_in_phase"),
    path("remove/", marshalling.remove, name="remove"),
    path("damage/", marshalling.damage, name="damage"),
    path("options/", turn.options, name="options"),
    path("initiative/", turn.initiative, name="initiative"),
    path("move/left/", turn.move, {"step": -1}, name="move_left"),
    path("move/right/", turn.move, {"step": 1}, name="move_right"),
    path("stand-up/", turn.stand_up, name="stand_up"),
    path("aid/<uuid:patient_id>/", turn.aid, name="aid"),
    path("improvise/", turn.improvise, name="improvise"),
    path("done/", turn.finish, name="finish"),
    path("attack-together/", opposition.attack_together, name="attack_together"),
    path("attack/<slug:key>/", turn.attack, name="attack"),
]
foe_urls = [
    path("", bestiary.edit_foe, name="edit_foe"),
    path("hide/", marshalling.set_hidden, {"hidden": True}, name="hide"),
    path("reveal/", marshalling.set_hidden, {"hidden": False}, name="reveal"),
    path("stats/show/", marshalling.show_stats, {"shown": True}, name="show_stats"),
    path("stats/hide/", marshalling.show_stats, {"shown": False}, name="hide_stats"),
]
defence_urls = [
    path("", turn.defend, name="defend"),
    path("hit/", turn.apply_hit, name="apply_hit"),
    path("cancel/", turn.cancel_defence, name="cancel_defence"),
]
room_urls = [
    path("", room.screen, name="room"),
    path("stream/", room.stream, name="room_stream"),
]
urlpatterns = [
    path("room/<slug:link>/", include(room_urls)),
    path("campaigns/<uuid:campaign_id>/", include(campaign_urls)),
    path("encounters/<uuid:encounter_id>/", include(encounter_urls)),
    path("combatants/<uuid:combatant_id>/", include(combatant_urls)),
    path("foes/<uuid:foe_id>/", include(foe_urls)),
    path("defences/<uuid:defence_id>/", include(defence_urls)),
    path("characters/<uuid:character_id>/fight/", alone.pick_a_fight, name="pick_a_fight"),
    path("items/<uuid:item_id>/attack/", turn.attack_with, name="attack_with"),
    path("creatures/<uuid:creature_id>/", bestiary.edit, name="edit_creature"),
    attack_urls("creatures", Creature),
    attack_urls("foes", Foe),
    body_urls("foes", Foe),
]

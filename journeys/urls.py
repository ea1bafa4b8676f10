from django.urls import include, path

from journeys.actions.exploring import rest_in_site, wait_a_turn
from journeys.actions.travelling import arrive, end_journey, next_day, turn_back, wait_a_day
from journeys.views import exploring, mapping, planning, travelling

app_name = "journeys"

campaign_urls = [
    path("", travelling.index, name="index"),
    path("plan/", planning.plan, name="plan"),
    path("food-and-light/", planning.provisions, name="provisions"),
    path("days-pass/", travelling.days_pass, name="days_pass"),
]
journey_urls = [
    path("change/", planning.change, name="change"),
    path("discard/", planning.discard, name="discard"),
    path("show/", planning.show_road, name="show_road"),
    path("light/", planning.pick_light, name="pick_light"),
    path("set-out/", travelling.set_out, name="set_out"),
    path("next-day/", travelling.spend_day, {"action": next_day}, name="next_day"),
    path("wait/", travelling.spend_day, {"action": wait_a_day}, name="wait"),
    path("turn-back/", travelling.leave_road, {"action": turn_back}, name="turn_back"),
    path("arrive/", travelling.leave_road, {"action": arrive}, name="arrive"),
    path("end/", travelling.leave_road, {"action": end_journey}, name="end"),
]
site_urls = [
    path("", mapping.change_site, name="change_site"),
    path("remove/", mapping.remove_site, name="remove_site"),
    path("rooms/new/", mapping.add_room, name="add_room"),
    path("ways/new/", mapping.add_way, name="add_way"),
    path("enter/", exploring.enter, name="enter"),
    path("search/", exploring.search, name="search"),
    path("wait/", exploring.stay, {"action": wait_a_turn}, name="wait_a_turn"),
    path("rest/", exploring.stay, {"action": rest_in_site}, name="rest_in_site"),
    path("leave/", exploring.leave, name="leave_site"),
    path("map.webp", exploring.seen_map, name="seen_map"),
]
room_urls = [
    path("", mapping.change_room, name="change_room"),
    path("remove/", mapping.remove_room, name="remove_room"),
    path("go/", exploring.go, name="go"),
]
way_urls = [
    path("", mapping.change_way, name="change_way"),
    path("remove/", mapping.remove_way, name="remove_way"),
    path("reveal/", exploring.reveal_way, name="reveal_way"),
    path("unlock/", exploring.unlock_way, name="unlock_way"),
]
urlpatterns = [
    path("campaigns/<uuid:campaign_id>/journeys/", include(campaign_urls)),
    path("journeys/<uuid:journey_id>/", include(journey_urls)),
    path("days/<uuid:day_id>/show/", travelling.show_event, name="show_event"),
    path("campaigns/<uuid:campaign_id>/sites/new/", mapping.new_site, name="new_site"),
    path("sites/<uuid:site_id>/", include(site_urls)),
    path("rooms/<uuid:room_id>/", include(room_urls)),
    path("ways/<uuid:way_id>/", include(way_urls)),
    path("room/<slug:link>/sites/<uuid:site_id>.webp", exploring.room_map, name="room_map"),
]

from django.urls import URLPattern, URLResolver, include, path

from community.actions import sign_ups
from community.models import SignUp
from community.views import calendar, games, homes
from engine.web.shortcuts import button

app_name = "community"

home_urls: list[URLPattern | URLResolver] = [
    path("games/", calendar.page, name="games"),
    path("games/new/", games.new, name="new_game"),
    path("games/feed/", calendar.feed_link, name="feed_link"),
    path("games/anyone-runs/", homes.let_anyone_run, {"may": True}, name="anyone_runs"),
    path("games/chosen-run/", homes.let_anyone_run, {"may": False}, name="only_chosen_run"),
    path("people/<uuid:member_id>/runs/", homes.let_run, {"may": True}, name="let_run"),
    path("people/<uuid:member_id>/plays/", homes.let_run, {"may": False}, name="stop_running"),
]
campaign_urls = [
    path("make-home/", homes.set_home, {"is_home": True}, name="make_home"),
    path("unmake-home/", homes.set_home, {"is_home": False}, name="unmake_home"),
]
game_urls = [
    path("", games.page, name="game"),
    path("edit/", games.edit, name="edit_game"),
    path("sign-up/", games.sign_up, name="sign_up"),
    path("set-out/", games.set_out, name="set_out"),
    path("end/", games.end, name="end_game"),
    path("hand-over/", games.hand_over, name="hand_over"),
    path("call-home/", games.call_home, name="call_home"),
]
sign_up_urls = [
    path("withdraw/", button(sign_ups.withdraw_sign_up, SignUp), name="withdraw"),
    path("pick/", button(sign_ups.pick_player, SignUp), name="pick"),
    path("unpick/", button(sign_ups.unpick_player, SignUp), name="unpick"),
]
urlpatterns = [
    path("campaigns/<uuid:home_id>/", include(home_urls)),
    path("campaigns/<uuid:campaign_id>/", include(campaign_urls)),
    path("games/<uuid:game_id>/", include(game_urls)),
    path("sign-ups/<uuid:sign_up_id>/", include(sign_up_urls)),
    path("calendars/<slug:calendar_link>.ics", calendar.feed_file, name="feed"),
]

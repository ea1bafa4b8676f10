from django.urls import URLPattern, URLResolver, include, path

from community.actions import sign_ups
from community.models import SignUp
from community.views import calendar, games, homes, roster, town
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
    path("roster/", roster.roster, name="roster"),
    path("roster/rules/", roster.rules, name="roster_rules"),
    path("roster/downtime/", town.grant, name="grant"),
    path("timeline/", town.timeline, name="timeline"),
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
character_urls = [
    path("review/", roster.review, name="review"),
    path("review/accept/", roster.accept, name="accept"),
    path("review/send-back/", roster.send_back, name="send_back"),
    path("review/ask-again/", roster.ask_again, name="ask_again"),
    path("downtime/grant/", town.grant_one, name="grant_one"),
    path("downtime/spend/", town.spend, name="spend"),
    path("pay/", town.pay, name="pay"),
    path("rest-in-town/", town.rest, name="rest"),
]
urlpatterns = [
    path("characters/<uuid:character_id>/", include(character_urls)),
    path("pages/<uuid:page_id>/offer/", town.offer_page, name="offer_page"),
    path("offers/<uuid:offer_id>/accept/", town.accept_page, name="accept_page"),
    path("offers/<uuid:offer_id>/decline/", town.decline_page, name="decline_page"),
    path("recaps/<uuid:recap_id>/", town.recap, name="recap"),
    path("campaigns/<uuid:home_id>/", include(home_urls)),
    path("campaigns/<uuid:campaign_id>/", include(campaign_urls)),
    path("games/<uuid:game_id>/", include(game_urls)),
    path("sign-ups/<uuid:sign_up_id>/", include(sign_up_urls)),
    path("calendars/<slug:calendar_link>.ics", calendar.feed_file, name="feed"),
]

from django.urls import URLPattern, URLResolver, include, path

from campaigns.views import campaign, finder, log, manual, people

app_name = "campaigns"

member_urls = [
    path("promote/", people.set_role, {"is_gm": True}, name="promote"),
    path("demote/", people.set_role, {"is_gm": False}, name="demote"),
    path("remove/", people.remove, name="remove"),
]
campaign_urls: list[URLPattern | URLResolver] = [
    path("", campaign.table, name="table"),
    path("settings/", campaign.settings, name="settings"),
    path("find/", finder.find, name="find"),
    path("rename/", campaign.rename, name="rename"),
    path("delete/", campaign.delete, name="delete"),
    path("restore/", campaign.restore, name="restore"),
    path("house-rules/", campaign.house_rules, name="house_rules"),
    path("rules/", campaign.rules, name="rules"),
    path("seats/<uuid:seat_id>/", people.former_seat, name="former_seat"),
    path("people/<uuid:member_id>/", include(member_urls)),
    path("invite/", people.invite, name="invite"),
    path("invite/replace/", people.replace_invite, name="replace_invite"),
    path("leave/", people.leave, name="leave"),
    path("stream/", log.stream, name="stream"),
    path("log/", log.latest, name="log"),
    path("log/note/", log.tell_table, name="tell_table"),
]
entry_urls = [
    path("older/", log.older, name="older"),
    path("undo/", log.undo, name="undo"),
    path("amend/", log.amend, name="amend"),
    path("switch/", log.switch_row, name="switch_row"),
    path("reveal/", log.reveal, name="reveal"),
    path("star/", log.star, name="star"),
    path("unstar/", log.unstar, name="unstar"),
]
urlpatterns = [
    path("", campaign.home, name="home"),
    path("join/<slug:invite>/", people.join, name="join"),
    path("how-to-play/", manual.primer, name="primer"),
    path("manual/", manual.contents, name="manual"),
    # These mirror the files' names, so that the links between the files work here too.
    path("manual/<slug:chapter_name>.md", manual.chapter, name="chapter"),
    path("manual/images/<slug:picture_name>.png", manual.picture, name="manual_picture"),
    path("campaigns/new/", campaign.new, name="new"),
    path("campaigns/<uuid:campaign_id>/", include(campaign_urls)),
    path("entries/<uuid:entry_id>/", include(entry_urls)),
]

from django.urls import include, path

from campaigns.models import Post
from engine.web.shortcuts import button
from story import actions
from story.models import Ask
from story.views import pace, reading, writing

app_name = "story"

story_urls = [
    path("", reading.index, name="index"),
    path("write/", writing.write, name="write"),
    path("scenes/", reading.scenes, name="scenes"),
    path("awaited/", pace.awaited, name="awaited"),
    path("deadline/", pace.deadline, name="deadline"),
    path("away/", pace.away, name="away"),
]
entry_urls = [
    path("", reading.starting_at, name="from"),
    path("earlier/", reading.earlier, name="earlier"),
    path("thread/", reading.thread, name="thread"),
    path("read/", reading.mark_read, name="mark_read"),
]
post_urls = [
    path("", reading.post, name="post"),
    path("edit/", writing.edit, name="edit"),
    path("withdraw/", button(actions.withdraw_post, Post), name="withdraw"),
    path("scene/", writing.start_scene, name="start_scene"),
    path("versions/", writing.versions, name="versions"),
]
urlpatterns = [
    path("campaigns/<uuid:campaign_id>/story/", include(story_urls)),
    path("entries/<uuid:entry_id>/story/", include(entry_urls)),
    path("posts/<uuid:post_id>/", include(post_urls)),
    path("asks/<uuid:ask_id>/pass/", button(actions.pass_ask, Ask), name="pass"),
    path("members/<uuid:member_id>/back/", pace.back, name="back"),
]

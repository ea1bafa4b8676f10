from django.urls import include, path

from herald import views

app_name = "herald"

channel_urls = [
    path("", views.channel, name="channel"),
    path("status/", views.status, name="status"),
    path("test/", views.send_test, name="test"),
    path("disconnect/", views.disconnect, name="disconnect"),
]
urlpatterns = [
    path("campaigns/<uuid:campaign_id>/discord/", include(channel_urls)),
    path("discord-id/", views.my_id, name="my_id"),
]

from django.urls import include, path

from polarhack_site import views

urlpatterns = [
    path("", include("campaigns.urls")),
    path("", include("notices.urls")),
    path("", include("sheets.urls")),
    path("", include("encounters.urls")),
    path("", include("library.urls")),
    path("", include("world.urls")),
    path("", include("journeys.urls")),
    path("", include("archive.urls")),
    path("", include("story.urls")),
    path("", include("herald.urls")),
    path("", include("community.urls")),
    path("", include("bot.urls")),
    path("accounts/", include("accounts.urls")),
    path("healthz", views.health, name="health"),
]
handler500 = views.server_error

from django.urls import path

from bot import views

app_name = "bot"

urlpatterns = [
    path("discord/", views.link, name="link"),
    path("discord/unlink/", views.unlink, name="unlink"),
    path("discord/interactions/", views.interactions, name="interactions"),
]

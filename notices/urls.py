from django.contrib.auth.decorators import login_not_required
from django.urls import path
from django.views.generic import TemplateView

from notices import views

app_name = "notices"

worker = login_not_required(
    TemplateView.as_view(template_name="notices/worker.js", content_type="text/javascript")
)

urlpatterns = [
    path("notices/", views.index, name="index"),
    path("notices/items/", views.items, name="items"),
    path("notices/count/", views.count, name="count"),
    path("notices/open/", views.open_news, name="open"),
    path("notices/clear/", views.clear_news, name="clear"),
    path("notices/subscribe/", views.subscribe, name="subscribe"),
    path("notices/unsubscribe/", views.unsubscribe, name="unsubscribe"),
    path("manifest.json", views.manifest, name="manifest"),
    # A service worker serves the addresses below its own.
    path("worker.js", worker, name="worker"),
]

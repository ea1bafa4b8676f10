import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "polarhack_site.settings")
django_application = get_asgi_application()

from campaigns.live.asgi import with_streams  # noqa: E402 (it needs the models loaded)

application = with_streams(django_application)

import os

import django
from django.conf import settings
from servestatic import ServeStaticASGI

from polarhack_site.serving import memory, network

memory.share_one_heap()
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "polarhack_site.settings")
django.setup(set_prefix=False)
network.admit_lan()

# These need the models loaded.
from bot.asgi import with_deferring  # noqa: E402
from engine.live.asgi import with_streams  # noqa: E402
from polarhack_site.serving.handler import ThreadedHandler  # noqa: E402
from polarhack_site.serving.lifespan import with_lifespan  # noqa: E402

site = ServeStaticASGI(
    with_deferring(with_streams(ThreadedHandler())),
    settings.STATIC_ROOT,
    settings.STATIC_URL,
    allow_all_origins=False,
    immutable_file_test=r"\.[0-9a-f]{12}\.",
)
application = with_lifespan(site)

from django.apps import AppConfig


class HeraldConfig(AppConfig):
    name = "herald"

    def ready(self) -> None:
        # These need the models loaded.
        from campaigns.log.action import FOLLOWERS
        from herald.outbox import queue_entry

        # First, so that an entry is posted before any that follows from it.
        FOLLOWERS.insert(0, queue_entry)

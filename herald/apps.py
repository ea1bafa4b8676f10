from django.apps import AppConfig


class HeraldConfig(AppConfig):
    name = "herald"

    def ready(self) -> None:
        # These need the models loaded.
        from engine.log.action import Stage, add_follower
        from herald.outbox import queue_entry

        add_follower(Stage.REPORT, queue_entry)

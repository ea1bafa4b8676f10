from django.apps import AppConfig


class HeraldConfig(AppConfig):
    name = "herald"

    def ready(self) -> None:
        # These need the models loaded.
        from engine.log.action import Stage, add_follower
        from herald.outbox import queue_entry
        from herald.pings import DiscordPing
        from herald.posts import follow_posts
        from notices.senders import add_sender

        add_follower(Stage.REPORT, queue_entry)
        add_follower(Stage.REPORT, follow_posts)
        add_sender(DiscordPing)

from django.apps import AppConfig


class ArchiveConfig(AppConfig):
    name = "archive"

    def ready(self) -> None:
        # These need the models loaded.
        from archive.actions import end_session_on_finishing
        from archive.adventures import shipping
        from archive.attendance import follow_the_party
        from campaigns.beginnings import BEGINNINGS, Beginning
        from engine.log.action import Stage, add_follower

        add_follower(Stage.ACT, end_session_on_finishing)
        add_follower(Stage.ACT, follow_the_party)
        BEGINNINGS["adventure"] = Beginning(shipping.label, shipping.begin)

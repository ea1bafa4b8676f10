from django.apps import AppConfig


class CommunityConfig(AppConfig):
    name = "community"

    def ready(self) -> None:
        # These need the models loaded.
        from community.running import report_home
        from community.sign_ups import settle_seats
        from engine.log.action import Stage, add_follower

        add_follower(Stage.SETTLE, settle_seats)
        add_follower(Stage.ACT, report_home)

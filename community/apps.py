from django.apps import AppConfig


class CommunityConfig(AppConfig):
    name = "community"

    def ready(self) -> None:
        # These need the models loaded.
        from community.former_seats import pass_on_seats
        from community.homecoming import bring_home
        from community.running import report_home
        from community.sign_ups import settle_seats
        from engine.log.action import Stage, add_follower

        add_follower(Stage.SETTLE, settle_seats)
        add_follower(Stage.INDEX, pass_on_seats)
        add_follower(Stage.ACT, bring_home)
        add_follower(Stage.ACT, report_home)

from django.apps import AppConfig


class CommunityConfig(AppConfig):
    name = "community"

    def ready(self) -> None:
        # These need the models loaded.
        from archive import search
        from community import approval, recaps
        from community.former_seats import pass_on_seats
        from community.homecoming import bring_home
        from community.running import report_home
        from community.sign_ups import settle_seats
        from engine.log.action import Stage, add_follower
        from notices import inbox
        from sheets.steps import arrivals

        add_follower(Stage.SETTLE, settle_seats)
        add_follower(Stage.INDEX, pass_on_seats)
        add_follower(Stage.ACT, bring_home)
        add_follower(Stage.ACT, report_home)
        add_follower(Stage.SETTLE, approval.keep_rules)
        add_follower(Stage.SETTLE, recaps.file_on_ending)
        add_follower(Stage.INDEX, approval.follow_reviews)
        arrivals.register(approval.admit)
        inbox.add_source(approval.waiting_on)
        search.WRITING.append(recaps.matching)

from django.apps import AppConfig


class ArchiveConfig(AppConfig):
    name = "archive"

    def ready(self) -> None:
        # These need the models loaded.
        from archive.actions import end_session_on_finishing
        from archive.attendance import follow_the_party
        from campaigns.log import followers

        followers.register(followers.Stage.ACT, end_session_on_finishing)
        followers.register(followers.Stage.ACT, follow_the_party)

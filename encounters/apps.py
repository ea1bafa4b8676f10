from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        # These need the models loaded.
        from campaigns.log.action import FOLLOWERS
        from encounters.actions.pacing import keep_pace

        FOLLOWERS.append(keep_pace)

from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        # These need the models loaded.
        from campaigns.log import followers
        from encounters.actions.attacks import answer_waiting
        from encounters.actions.pacing import keep_pace

        followers.register(followers.Stage.ACT, answer_waiting)
        followers.register(followers.Stage.ACT, keep_pace)

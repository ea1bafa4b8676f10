from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        # These need the models loaded.
        from encounters.actions.attacks import answer_waiting
        from encounters.actions.pacing import keep_pace
        from engine.log.action import Stage, add_follower

        add_follower(Stage.ACT, answer_waiting)
        add_follower(Stage.ACT, keep_pace)

from django.apps import AppConfig


class JourneysConfig(AppConfig):
    name = "journeys"

    def ready(self) -> None:
        # These need the models loaded.
        from engine.log.action import Stage, add_follower
        from journeys.locating import locate
        from journeys.steps.turns import after_a_fight
        from sheets import whereabouts

        whereabouts.register(locate)
        add_follower(Stage.SETTLE, after_a_fight)

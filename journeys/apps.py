from django.apps import AppConfig


class JourneysConfig(AppConfig):
    name = "journeys"

    def ready(self) -> None:
        # These need the models loaded.
        from journeys.locating import locate
        from sheets import whereabouts

        whereabouts.register(locate)

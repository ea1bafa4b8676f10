from django.apps import AppConfig


class WorldConfig(AppConfig):
    name = "world"

    def ready(self) -> None:
        # These need the models loaded.
        from engine.log.action import Stage, add_follower
        from world import indexing, sharing

        add_follower(Stage.INDEX, indexing.follow_entry)
        add_follower(Stage.INDEX, sharing.tell_games)

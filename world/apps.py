from django.apps import AppConfig


class WorldConfig(AppConfig):
    name = "world"

    def ready(self) -> None:
        # These need the models loaded.
        from campaigns.log import followers
        from world import indexing

        followers.register(followers.Stage.INDEX, indexing.follow_entry)

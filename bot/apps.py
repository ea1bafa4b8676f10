from django.apps import AppConfig


class BotConfig(AppConfig):
    name = "bot"

    def ready(self) -> None:
        # These need the models loaded.
        from bot.channel.keeping import follow
        from engine.log.action import Stage, add_follower

        add_follower(Stage.INDEX, follow)

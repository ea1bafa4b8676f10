from django.apps import AppConfig


class BotConfig(AppConfig):
    name = "bot"

    def ready(self) -> None:
        # These need the models loaded.
        from accounts.forms import password_changed
        from bot.channel.keeping import follow
        from bot.models import Link
        from engine.log.action import Stage, add_follower

        add_follower(Stage.INDEX, follow)
        password_changed.connect(Link.undo_for)

from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        # These need the models loaded.
        from engine.log.action import Stage, add_follower
        from sheets.steps.effects import settle

        add_follower(Stage.SETTLE, settle)

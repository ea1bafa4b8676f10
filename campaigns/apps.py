from importlib import import_module

from django.apps import AppConfig, apps
from django.utils.module_loading import module_has_submodule

from engine.log.registry import load_actions


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # These need the models loaded.
        from campaigns.actions.membership import follow_given_seats
        from campaigns.steps.posts import keep_undone_words, reword_lines
        from engine.log.action import Stage, add_follower

        add_follower(Stage.SETTLE, keep_undone_words)
        add_follower(Stage.INDEX, follow_given_seats)
        add_follower(Stage.INDEX, reword_lines)
        load_actions()
        # A slot shows regions in the order of their import, so the earlier apps load first.
        for app in reversed(list(apps.get_app_configs())):
            for name in ("regions", "finds"):
                if module_has_submodule(app.module, name):
                    import_module(f"{app.name}.{name}")

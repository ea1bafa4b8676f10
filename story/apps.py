from django.apps import AppConfig


class StoryConfig(AppConfig):
    name = "story"

    def ready(self) -> None:
        # These need the models loaded.
        from engine import scheduler
        from engine.log.action import Stage, add_follower
        from notices import inbox
        from story import awaited, deadlines, news, results, rolls
        from story.actions import close_asks

        add_follower(Stage.SETTLE, close_asks)
        add_follower(Stage.SETTLE, results.note_what_started)
        add_follower(Stage.INDEX, news.tell_readers)
        add_follower(Stage.ACT, rolls.roll_in_post)
        inbox.add_source(awaited.standing_notices)
        scheduler.every(seconds=30)(deadlines.keep_all)

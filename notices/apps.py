from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "notices"

    def ready(self) -> None:
        # These need the models loaded.
        from notices.push import WebPush
        from notices.senders import add_sender

        add_sender(WebPush)

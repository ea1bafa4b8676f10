from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from accounts import recovery
from accounts.models import User
from polarhack_site.start_up import MigratedCommand


class Command(MigratedCommand):
    help = "Print a link with which someone can choose a new password, once, within three days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", metavar="USER")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(options["user"])
        except User.DoesNotExist:
            raise CommandError(f"Nobody here is called {options['user']}.") from None
        self.stdout.write((settings.PUBLIC_URL or "http://127.0.0.1:8000") + recovery.path(user))

from argparse import ArgumentParser
from typing import Any

from accounts import recovery
from polarhack_site.lookups import user_called
from polarhack_site.start_up import MigratedCommand, address


class Command(MigratedCommand):
    help = "Print a link with which someone can choose a new password, once, within three days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", metavar="USER")

    def handle(self, *args: Any, **options: Any) -> None:
        user = user_called(options["user"])
        self.stdout.write(address() + recovery.path(user))

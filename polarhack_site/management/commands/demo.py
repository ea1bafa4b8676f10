import secrets
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from accounts.models import User
from engine.log.locks import writing
from polarhack_site import demo
from polarhack_site.demo import community
from polarhack_site.start_up import MigratedCommand


class Command(MigratedCommand):
    help = "Add the sample campaign, once, and print its sign-ins."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--password", help="for every demo account (default: random)")
        parser.add_argument("--community", action="store_true", help="add a small community too")

    def needs_data(self, options: dict[str, Any]) -> bool:
        return False

    def handle(self, *args: Any, **options: Any) -> None:
        # Kept so that a later start can print it again. Its absence shows that accounts with
        # these names belong to real people.
        kept = settings.DATA_DIR / "demo-password"
        accounts = list(User.objects.filter(folded_name__in=demo.ACCOUNTS))
        if accounts and not kept.exists():
            raise CommandError(
                f"Someone here is already called {accounts[0]}, so the demo cannot be added. "
                "Run it with POLARHACK_DATA set to another folder."
            )
        known = kept.read_text(encoding="utf-8") if accounts else ""
        password = options["password"] or known or secrets.token_urlsafe(9)
        if password != known:
            with writing():
                if not accounts:
                    demo.play()
                demo.set_password(password)
                kept.touch(mode=0o600)
                kept.write_text(password, encoding="utf-8")
        if options["community"]:
            with writing():
                if not community.is_there():
                    community.play()
        self.stdout.write(f"Demo sign-ins: gm, player1 to player6. Password: {password}")

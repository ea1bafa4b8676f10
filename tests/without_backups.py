"""The real commands, for a server on the tests' own data folder.

Its backups would take seconds on PostgreSQL, at every start and stop. A server on any other
folder takes them as usual.
"""

import contextlib
import os

import django

from polarhack_site import cli


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "polarhack_site.settings"
    django.setup()
    from polarhack_site.backups import daily

    daily.in_the_background = contextlib.nullcontext
    cli.main()


if __name__ == "__main__":
    main()

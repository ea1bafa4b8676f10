import gc
import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "polarhack_site.settings")
    # Loading and migrating make many objects that last. This spares a quarter of a start.
    gc.set_threshold(50_000)
    execute_from_command_line(sys.argv)

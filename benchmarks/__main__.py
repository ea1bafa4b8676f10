import argparse
import json
import os
import tempfile

import django


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench")
    parser.add_argument("--quick", action="store_true", help="10,000 entries instead of 100,000")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        for name in ("DATABASE_URL", "POLARHACK_URL"):
            os.environ.pop(name, None)
        os.environ.update(POLARHACK_DATA=data, DJANGO_SETTINGS_MODULE="polarhack_site.settings")
        django.setup()
        # These need the models loaded.
        from benchmarks import archive
        from polarhack_site import start_up

        start_up.migrate()
        figures = archive.measure(sessions=10 if options.quick else 100)
    lines = (f"{name:32}{value:>10,}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


main()

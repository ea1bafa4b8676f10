import argparse
import json
import os
import tempfile

import django

CEILINGS = {
    "roll_ratio": 2,
    "change_ratio": 3,
    "sheet_ratio": 1,
    "screen_ratio": 1,
    "uncached_ratio": 6,
    "day_ratio": 8,
    "day_shown_ratio": 10,
    "attack_7_ratio": 9,
    "attack_41_ratio": 60,
    "odds_ratio": 200,
    "sheet_html_kb": 50,
    "tap_trips": 1.5,
    "growth_ratio": 1.2,
    "story_growth_ratio": 1.3,
    "cold_kb": 60,
    "fonts_kb": 80,
    "streams_mb": 150,
    "tables_p95_ms": 150,
    "tables_lost": 0,
    "bystander_ratio": 10,
    "bystander_longest_ms": 2000,
    "peak_mb": 400,
    "community_page_ratio": 20,
    "community_roll_ratio": 1.1,
    "world_page_ms": 200,
    "world_type_ahead_ms": 200,
    "world_search_common_ms": 200,
    "world_search_absent_ms": 200,
    "world_find_ms": 200,
}
# The time behind a ratio, where its name does not follow from the ratio's.
TIMES = {
    "community_roll_ratio": "community_game_roll_ms",
    "day_ratio": "next_day_ms",
    "day_shown_ratio": "next_day_shown_ms",
    "attack_7_ratio": "attack_cpu_7_pages_ms",
    "attack_41_ratio": "attack_cpu_41_pages_ms",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench")
    parser.add_argument(
        "--quick", action="store_true", help="only one table's ratios, taps and sizes"
    )
    parser.add_argument(
        "--bystander", action="store_true", help="only another table's waits beside heavy work"
    )
    parser.add_argument("--world", action="store_true", help="only a world of 2,000 pages")
    parser.add_argument("--community", action="store_true", help="only a community of 300")
    parser.add_argument("--story", action="store_true", help="only a story of 10,000 posts")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        for name in [n for n in os.environ if n.startswith(("POLARHACK_", "DATABASE_URL"))]:
            del os.environ[name]
        os.environ.update(POLARHACK_DATA=data, DJANGO_SETTINGS_MODULE="polarhack_site.settings")
        django.setup()
        # These need the models loaded.
        from benchmarks import run
        from polarhack_site.serving.network import allow_many_sockets

        allow_many_sockets()
        parts = {"quick": run.quick, "bystander": run.heavy_work, "world": run.large_world}
        parts["community"] = run.large_community
        parts["story"] = run.long_story
        measured = next((parts[name] for name in parts if getattr(options, name)), run.whole)()
    figures = {name: round(value, 2) for name, value in measured.items()}
    print(json.dumps(figures) if options.json else "\n".join(_line(n, figures) for n in figures))


def _line(name: str, figures: dict[str, float]) -> str:
    line = f"{name:32}{figures[name]:>10,}"
    if name in CEILINGS:
        line += f"  {'within' if figures[name] <= CEILINGS[name] else 'OVER'} {CEILINGS[name]}"
    its_time = TIMES.get(name, name.replace("_ratio", "_ms"))
    if milliseconds := name.endswith("_ratio") and figures.get(its_time):
        line += f"  ({milliseconds} ms)"
    return line


main()

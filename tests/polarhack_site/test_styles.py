"""One page can hold several apps' regions, each with its style sheet, so names must differ."""

import re
from collections import defaultdict

from django.conf import settings

from polarhack_site.bundles import BUNDLES

TEMPLATES = [path.read_text() for path in (settings.BASE_DIR / "templates").rglob("*.html")]
STYLES = {path.stem: path.read_text() for path in settings.BASE_DIR.glob("static/css/*.css")}


def comes_with_a_region(name):
    bundles = [bundle for bundle, parts in BUNDLES.items() if name in parts.split()]
    files = [f"css/{name}.css", *(bundle for bundle in bundles if bundle.endswith(".css"))]
    outside_heads = (
        re.sub(r"(?s){% block (head|bundles) %}.*?{% endblock", "", t) for t in TEMPLATES
    )
    return any(file in text for text in outside_heads for file in files)


def defined_in(css):
    """The classes that it styles wherever they stand."""
    selectors = re.findall(r"([^{};]+)\{", re.sub(r"(?s)/\*.*?\*/", "", css))
    parts = (part.strip() for each in selectors for part in re.split(r",(?![^(]*\))", each))
    return {part[1:] for part in parts if re.fullmatch(r"\.[\w-]+", part)}


def test_one_apps_styles_do_not_reach_anothers():
    """A page's own head may restyle what is common. A region's styles reach the whole page."""
    definers = defaultdict(set)
    for name, css in STYLES.items():
        for each in defined_in(css):
            definers[each].add(name)
    assert definers["outlook"] == {"journeys"}
    clashes = {
        each: names
        for each, names in definers.items()
        if len(names) > 1 and any(map(comes_with_a_region, names))
    }
    assert clashes == {}

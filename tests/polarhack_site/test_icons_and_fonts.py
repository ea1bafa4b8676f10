import re

from django.conf import settings

from engine.templatetags.design import SHEET_SPRITE, SPRITE

STATIC = settings.BASE_DIR / "static"


def symbols(sprite):
    return re.findall(r'^<symbol id="([^"]+)"', (STATIC / sprite).read_text(), re.MULTILINE)


def templates():
    return "".join(path.read_text() for path in settings.BASE_DIR.glob("templates/**/*.html"))


def test_the_sprites_are_sorted_and_hold_each_icon_once():
    few, rest = symbols(SHEET_SPRITE), symbols(SPRITE)
    assert (few, rest) == (sorted(set(few)), sorted(set(rest) - set(few)))


def test_every_icon_that_a_template_names_is_in_a_sprite():
    named = set(re.findall(r'(?:{% icon |\bicon=)"([\w-]+)"', templates()))
    assert "flame" in named
    assert named - {*symbols(SHEET_SPRITE), *symbols(SPRITE)} == set()


def test_every_icon_in_a_sprite_is_used():
    apps = [app for app in settings.INSTALLED_APPS if (settings.BASE_DIR / app).is_dir()]
    code = (path.read_text() for app in apps for path in (settings.BASE_DIR / app).rglob("*.py"))
    quoted = set(re.findall(r"""(?<=["',])[\w-]+(?=["',])""", templates() + "".join(code)))
    assert {*symbols(SHEET_SPRITE), *symbols(SPRITE)} - quoted == set()


def test_no_font_holds_up_drawing():
    styles = "".join(path.read_text() for path in STATIC.glob("css/*.css"))
    faces = re.findall(r"@font-face {(.*?)}", styles)
    assert ["font-display: swap" in face for face in faces] == [True, True]

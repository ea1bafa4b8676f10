import io
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.exceptions import ValidationError
from PIL import Image, ImageChops, ImageCms

from benchmarks.costly_input import large_png
from benchmarks.server import ROOT
from engine.web import images
from world.models import PagePicture

# A process of its own, since a peak of memory cannot be set back.
MEASURE = """
import io, re, sys
from engine.web import images

def peak():
    return int(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1]) * 1024

file, before = io.BytesIO(sys.stdin.buffer.read()), peak()
print(images.read(file, 500).width, peak() - before)
"""


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    file.seek(0)
    return file


def test_a_large_picture_is_in_memory_only_once():
    side, command = 4000, [sys.executable, "-c", MEASURE]
    done = subprocess.run(command, input=large_png(side), cwd=ROOT, capture_output=True, check=True)
    width, growth = map(int, done.stdout.split())
    assert width == 500
    assert growth < 1.6 * 4 * side**2


@pytest.mark.parametrize("mode", ["RGBA", "P", "LA", "I;16"])
def test_the_strips_join_up(mode):
    noise = Image.effect_noise((301, 1001), 20)
    source = noise.convert("I").point(lambda value: value * 256) if mode == "I;16" else noise
    small = images.read(saved(source.convert(mode), "PNG"), 400)
    whole = noise.resize((120, 400), Image.Resampling.LANCZOS)
    assert ImageChops.difference(small.convert("L"), whole).getextrema()[1] <= 1


@pytest.mark.parametrize(
    ("kind", "given", "kept"),
    [
        ("PNG", (4200, 280), (4096, 273)),
        ("JPEG", (280, 8300), (138, 4096)),
        ("JPEG", (4096, 4096), (4096, 4096)),
    ],
)
def test_a_map_is_reduced_no_further_than_to_the_limit(kind, given, kept):
    picture = PagePicture.from_upload(saved(Image.new("RGB", given), kind))
    assert (picture.width, picture.height) == kept
    assert PagePicture.from_export(picture.image).image == picture.image


@pytest.mark.parametrize("kind", ["GIF", "AVIF"])
def test_an_animation_gives_its_first_frame(kind):
    red, blue = (Image.new("RGB", (16, 16), colour) for colour in ("red", "blue"))
    picture = images.read(saved(red, kind, save_all=True, append_images=[blue]), 400)
    assert picture.getpixel((8, 8)) == pytest.approx((255, 0, 0, 255), abs=3)


def test_a_phones_heic_is_turned_upright():
    with Path(__file__).with_name("sideways.heic").open("rb") as file:
        picture = images.read(file, 400)
    assert picture.size == (64, 128)
    assert picture.getpixel((32, 8)) == pytest.approx((0, 0, 255, 255), abs=3)


def with_red_and_blue_swapped():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"swap").replace(b"bXYZ", b"rXYZ").replace(b"swap", b"bXYZ")


@pytest.mark.parametrize(
    ("kind", "mode", "profile", "seen"),
    [
        ("JPEG", "RGB", with_red_and_blue_swapped(), (0, 0, 255, 255)),
        ("PNG", "RGBA", with_red_and_blue_swapped(), (0, 0, 255, 128)),
        ("PNG", "P", with_red_and_blue_swapped(), (0, 0, 255, 128)),
        ("PNG", "RGBA", b"damaged", (255, 0, 0, 128)),
        ("JPEG", "CMYK", None, (255, 0, 0, 255)),
    ],
    ids=["photo", "transparent", "palette", "damaged", "print"],
)
def test_colours_are_read_through_their_profile(kind, mode, profile, seen):
    red = Image.new("RGBA", (8, 8), (255, 0, 0, 128)).convert(mode)
    picture = images.read(saved(red, kind, icc_profile=profile), 400)
    assert picture.getpixel((4, 4)) == pytest.approx(seen, abs=8)


@pytest.mark.parametrize(
    ("name", "kind", "options"),
    [("WEBP", "WEBP", {}), ("AVIF", "AVIF", {}), ("progressive JPEG", "JPEG", {"progressive": 1})],
)
def test_kinds_that_cost_more_have_lower_limits(monkeypatch, name, kind, options):
    monkeypatch.setitem(images.LOWER_MEGAPIXELS, name, 0)
    with pytest.raises(ValidationError, match=f"{name} is over"):
        images.read(saved(Image.new("RGB", (8, 8)), kind, **options), 400)


def test_a_very_long_picture_is_refused():
    with pytest.raises(ValidationError, match="pixels long"):
        images.read(saved(Image.new("1", (1, images.MAX_SIDE + 1)), "PNG"), 400)

"""Shorthand for writing and reading a library's files."""

import csv
import io

import pytest

from library import importing
from library.reading.text import Unreadable

BESTIARY = [
    ["Name", "HP", "Armor", "Attack", "Range", "Damage", "Notes"],
    ["Snow cat", "2d6+2", "1", "Pounce", "melee", "d6", "Hunts at dusk"],
    ["Søren the ferryman", "9", "0", "Harpoon", "ranged", "d8", "Drinks, then sings"],
    ["Søren the ferryman", "9", "0", "Oar", "melee", "d4", ""],
]


def saved(rows=BESTIARY, separator=",", end="\n", encoding="utf-8"):
    output = io.StringIO()
    csv.writer(output, delimiter=separator, lineterminator=end).writerows(rows)
    return output.getvalue().encode(encoding)


def table(text):
    return importing.read("table", text.encode()).table


def problems(kind, text):
    with pytest.raises(Unreadable) as error:
        importing.read(kind, text if isinstance(text, bytes) else text.encode())
    return str(error.value)


def doubts(kind, text):
    return " ".join(importing.read(kind, text.encode()).doubts)

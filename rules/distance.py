"""Distance bands. Everyone stands on one line of lanes, so the bands never contradict."""

from enum import StrEnum

LANES = range(1, 8)
PARTY_LANE = 3
OPPOSITION_LANE = 4


class Band(StrEnum):
    CLOSE = "Close"
    NEARBY = "Nearby"
    FARAWAY = "Faraway"
    DISTANT = "Distant"

    @classmethod
    def between(cls, lane: int, other: int) -> "Band":
        return _BANDS[min(abs(lane - other), 3)]

    def is_beyond(self, other: "Band") -> bool:
        return _BANDS.index(self) > _BANDS.index(other)

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


_BANDS = tuple(Band)
AID_BAND = Band.CLOSE

_MEANINGS = {
    Band.CLOSE: "about 5 ft",
    Band.NEARBY: "to 30 ft",
    Band.FARAWAY: "to 60 ft",
    Band.DISTANT: "beyond",
}


def why_not_aid(patient: str, band: Band) -> str:
    return f"is {band} from {patient}, and aid needs {AID_BAND}" if band.is_beyond(AID_BAND) else ""

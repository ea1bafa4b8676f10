"""Where things go on a character's chart. The template draws it as SVG."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass

from archive.history import Point
from archive.models import GameSession
from campaigns.models import Line

LEFT, WIDTH = 28, 600
TOP, HEIGHT = 12, 96
MAX_STEPS = 300
MAX_MARKS = 60


@dataclass(frozen=True)
class Plot:
    """A value against its limit."""

    top: int
    line: str
    area: str
    limit: str


class Chart:
    """Time runs a step for each change in HP or corruption, so the weeks between take no room."""

    def __init__(
        self,
        points: list[Point],
        sessions: list[tuple[GameSession, int]],
        marks: list[tuple[Line, int]],
    ):
        """Each session and mark comes with its entry, numbered as the points' are."""
        self._points, self._entries = points, [point.entry for point in points]
        self.corruption = self._plot(lambda p: p.corruption, lambda p: p.threshold, max)
        self.hp = self._plot(lambda p: p.hp, lambda p: p.max_hp, min)
        self.session_ends = [
            # In the middle of its last step, as the step's end is the next session's first change.
            (session, self._x(bisect_right(self._entries, last) - 0.5), self._at(last))
            for session, last in sessions
            if last >= self._entries[0]
        ]
        self.marks = [
            (line, self._x(max(0, bisect_right(self._entries, entry) - 1)))
            for line, entry in marks[-MAX_MARKS:]
        ]
        self.now = points[-1]

    def _at(self, entry: int) -> Point:
        return self._points[bisect_right(self._entries, entry) - 1]

    def _x(self, step: float) -> int:
        return LEFT + round(WIDTH * step / len(self._points))

    def _plot(
        self,
        value: Callable[[Point], int],
        limit: Callable[[Point], int],
        worst: Callable[[list[int]], int],
    ) -> Plot:
        """Where steps are merged the worst moment is kept, so no fall or threshold vanishes."""
        values, limits = list(map(value, self._points)), list(map(limit, self._points))
        top = max(1, *values, *limits)
        size = -(-len(values) // MAX_STEPS)

        def path(series: list[int]) -> str:
            steps = range(0, len(series), size)
            ys = (
                TOP + HEIGHT - round(HEIGHT * max(0, worst(series[n : n + size])) / top)
                for n in steps
            )
            ends = (self._x(min(n + size, len(series))) for n in steps)
            return "".join(f"V{y}H{x}" for y, x in zip(ys, ends, strict=True))

        line, floor = path(values), TOP + HEIGHT
        area = f"M{LEFT} {floor}{line}V{floor}Z"
        return Plot(top, f"M{LEFT} {line[1:]}", area, f"M{LEFT} {path(limits)[1:]}")

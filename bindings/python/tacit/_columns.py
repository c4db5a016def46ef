"""Tables as dictionaries of NumPy arrays."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from numpy.typing import NDArray

from . import _native
from ._keywords import Geometry, encode

Columns = dict[str, NDArray[Any]]
"""A table. Numbers with no value are NaN, and text is `str` objects."""

LABELS = ("recording", "trial", "stimulus")


class Table(Protocol):
    """Anything whose columns are found by name, such as a `DataFrame`."""

    def __getitem__(self, name: str, /) -> Any: ...

    def __contains__(self, name: str, /) -> bool: ...


class Screen(NamedTuple):
    """Width and height in pixels and in millimetres, and the distance of the eyes."""

    screen_px: tuple[int, int]
    screen_mm: tuple[int, int]
    distance_mm: int


def screen_of(described: Sequence[Any]) -> Screen:
    (width_px, height_px), (width_mm, height_mm), distance_mm = described
    return Screen((width_px, height_px), (width_mm, height_mm), distance_mm)


def whole_screen(geometry: Mapping[str, object]) -> Screen:
    """With what is not given taken from a common desk."""
    return screen_of(json.loads(_native.screen(encode(geometry, Geometry))))


class Samples(Columns):
    """`t_ms`, and `x` and `y` in pixels from the top left, which are NaN while the eyes are lost.

    Those of a file also have `pupil`, `recording`, `trial` and `stimulus` as far as it has them,
    and `segment`, a number from 0 that changes wherever no event may go on.
    """

    screens: Sequence[Screen] = ()
    """The screen of each segment."""
    format: str | None = None
    """The kind of file, such as `eyelink-asc`."""
    rate_hz: float | None = None
    pupil_unit: str | None = None
    _interleaving: str | None = None

    @property
    def screen(self) -> Screen:
        """The screen of the first segment, which is nearly always that of all."""
        return self.screens[0]

"""The keyword arguments, which are the command's flags, and the notes that come back."""

import json
import math
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict

from ._native import Error

Path = str | os.PathLike[str]


class Note(UserWarning):
    """Something was assumed, guessed or passed over, and the result is valid all the same."""


class Geometry(TypedDict, total=False):
    """The screen. What is given wins over the file or the tracker."""

    screen_px: tuple[float, float]
    screen_mm: tuple[float, float]
    distance_mm: float


class Reading(Geometry, total=False):
    """What a file does not say."""

    time_column: str
    x_column: str
    y_column: str
    pupil_column: str
    time_unit: Literal["s", "ms", "us", "ns", "dotnet-ticks"]
    rate_hz: float
    units: Literal["px", "fraction", "mm", "deg", "height", "psychopy-norm"]
    origin: Literal["top-left", "centre", "bottom-left"]
    y_direction: Literal["down", "up"]
    min_confidence: float
    lost_value: float
    recording_column: str
    recording: str
    trial_column: str
    trial: str
    stimulus_column: str
    skip_bad_rows: bool
    allow_off_screen: bool


class Detection(TypedDict, total=False):
    """How fixations are found. `cutoff_hz` puts a one-pole filter ahead of the method."""

    method: Literal["adaptive", "ivt", "idt"]
    min_duration_ms: float
    max_gap_ms: float
    look_ahead_ms: float
    velocity: float
    dispersion: float
    cutoff_hz: float


class Finding(Reading, Detection, total=False):
    """How a file is read, and how its fixations are found."""


class Measuring(Finding, total=False):
    """The same, and what is measured. Either end of `window_ms` may be `None`."""

    region_units: Literal["px", "fraction"]
    stimulus: str
    tolerance_deg: float
    window_ms: tuple[float | None, float | None]


class BackEnds(TypedDict, total=False):
    """Where the trackers' makers' software is."""

    tobii_library: Path
    tobii_licence: Path
    gazepoint_address: str


class Tracking(Geometry, BackEnds, total=False):
    """The screen, and where a tracker's software is."""


def encode(keywords: Mapping[str, object], allowed: type) -> str:
    """The keywords for the native part. One that is not `allowed` is a `TypeError`."""
    for name, value in keywords.items():
        if name not in allowed.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}")
        parts = value if isinstance(value, tuple | list) else [value]
        if any(isinstance(part, float) and not math.isfinite(part) for part in parts):
            raise Error(f"{name} is {value}; give finite numbers")
    return json.dumps(keywords, default=_plain)


def only(keywords: Mapping[str, object], wanted: type) -> dict[str, Any]:
    return {name: value for name, value in keywords.items() if name in wanted.__annotations__}


def _plain(value: Any) -> object:
    """NumPy's numbers and arrays, and paths."""
    return value.tolist() if hasattr(value, "tolist") else os.fspath(value)


def tell(notes: Iterable[str], depth: int = 0) -> None:
    """Warns at the user's line, which is `depth` calls above the caller's caller."""
    for note in notes:
        warnings.warn(note, Note, stacklevel=3 + depth)

"""Finds what the eyes did."""

import os
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from ._columns import LABELS, Columns, Samples, Screen, Table, whole_screen
from ._files import read_at
from ._keywords import Detection, Finding, Geometry, Path, Reading, encode, only, tell
from ._native import Error, Finder

MOVEMENT = ("start_ms", "end_ms", "x", "y", "to_x", "to_y", "amplitude_deg", "peak_deg_s")
FIXATION = MOVEMENT[:4]
PEOPLE = ("participant", "participant_id", "subject", "subject_id", "person")
DIVIDERS = (*PEOPLE, "session", "block", *LABELS, "segment")
# A recording that comes back this soon after its last sample was never paused.
MAX_INTERRUPTION_MS = 100
# Outside these, the usual step between samples is no tracker's.
STEP_MS = (0.1, 500)
# Fewer samples than this contradict nothing.
MIN_SAMPLES = 20

Array = NDArray[np.float64]


def events(gaze: Path | Table, **keywords: Unpack[Reading]) -> Columns:
    """Fixations, saccades, pursuit and blinks, in the columns of `tacit gaze events`.

    `gaze` is a file, or a table with `t_ms`, `x` and `y` as `read` gives them. No event spans two
    values of `recording`, `participant`, `trial`, `stimulus`, `segment` and the like.
    """
    return _find(gaze, keywords, None)


def fixations(gaze: Path | Table, **keywords: Unpack[Finding]) -> Columns:
    """Fixations alone, as `tacit gaze fixations` finds them. `gaze` is as for `events`."""
    detection = only(keywords, Detection)
    reading = {name: value for name, value in keywords.items() if name not in detection}
    return _find(gaze, reading, encode(detection, Detection))


class Classifier:
    """Finds the events of `events` in samples that come a few at a time."""

    def __init__(self, screen: Screen) -> None:
        self._finder = Finder(screen, None)

    def push(self, samples: Table) -> Columns:
        """The events that these samples show to be over."""
        return _table(*self._finder.push(_arrays(samples), False), MOVEMENT)

    def flush(self) -> Columns:
        """Ends the event in hand, after the last sample or when the tracker goes silent."""
        return _table(*self._finder.push([np.empty(0)] * 3, True), MOVEMENT)


def _find(gaze: Path | Table, keywords: Mapping[str, object], detection: str | None) -> Columns:
    if isinstance(gaze, str | os.PathLike):
        gaze, keywords = read_at(gaze, keywords, depth=2), {}
    arrays = _arrays(gaze)
    labels = {name: _labels(gaze[name]) for name in DIVIDERS if name in gaze}
    people = next((labels[name] for name in ("recording", *PEOPLE) if name in labels), None)
    edges = _edges(len(arrays[0]), labels)
    screens = _screens(gaze, keywords, edges)
    if not isinstance(gaze, Samples):
        arrays = _without_loss_marks(arrays)
        _check(arrays, screens[0], people, edges)
    elif gaze._interleaving:
        raise Error(gaze._interleaving)

    t_ms = arrays[0]
    kinds, found = [], []
    finder = Finder(screens[0], detection)
    for number, (first, end) in enumerate(pairwise(edges)):
        # What it has learnt of the tracker's noise holds for the next trial of one recording.
        if first and (
            t_ms[first] <= t_ms[first - 1]
            or screens[number] != screens[number - 1]
            or (people is not None and people[first] != people[first - 1])
        ):
            finder = Finder(screens[number], detection)
        more_kinds, numbers = finder.push([array[first:end] for array in arrays], True)
        kinds += more_kinds
        found.append(numbers)

    names = MOVEMENT if detection is None else FIXATION
    table = _table(kinds, np.concatenate(found), names)
    rows = np.repeat(edges[:-1], [len(numbers) // len(names) for numbers in found])
    return table | {name: labels[name][rows] for name in labels if name != "segment"}


def _table(kinds: list[str], numbers: Array, names: Sequence[str]) -> Columns:
    columns: Columns = dict(zip(names, numbers.reshape(-1, len(names)).T.copy(), strict=True))
    return columns if names == FIXATION else {"kind": np.array(kinds, dtype=object), **columns}


def _arrays(samples: Table) -> list[Array]:
    names = ("t_ms", "x", "y")
    if missing := [name for name in names if name not in samples]:
        raise Error(f"the table needs the columns t_ms, x and y, and lacks {', '.join(missing)}")
    if np.asarray(samples["t_ms"]).dtype.kind in "mM":
        raise Error("t_ms holds dates or durations; give numbers of milliseconds")
    arrays = [np.ascontiguousarray(samples[name], dtype=np.float64) for name in names]
    if any(array.shape != (len(arrays[0]),) for array in arrays):
        raise Error("t_ms, x and y must be flat columns of one length")
    if not np.isfinite(arrays[0]).all():
        raise Error(f"t_ms has no time in row {np.argmin(np.isfinite(arrays[0]))}")
    return arrays


def _without_loss_marks(arrays: list[Array]) -> list[Array]:
    t_ms, x, y = arrays
    rows = np.flatnonzero(x == y)
    if len(rows):
        rows = rows[np.isin(x[rows], (0, -1, -999)) | (abs(x[rows]) >= 9999)]
    if len(rows):
        tell([f"positions such as {x[rows[0]]:g}, {y[rows[0]]:g} were taken as lost eyes"], 2)
        x = x.copy()
        x[rows] = np.nan
    return [t_ms, x, y]


def _labels(column: Any) -> NDArray[Any]:
    """pandas's missing value cannot be compared, so it becomes the empty label."""
    if hasattr(column, "hasnans") and column.hasnans:
        column = column.astype(object).where(column.notna(), "")
    return np.asarray(column)


def _edges(count: int, labels: Columns) -> list[int]:
    """The first row of each run of the same labels, and then the count."""
    if any(column.shape != (count,) for column in labels.values()):
        raise Error("the columns of labels must be as long as t_ms")
    changes: set[int] = set()
    for column in labels.values():
        rows = np.flatnonzero(column[1:] != column[:-1])
        # NaN differs from itself, but a run of it is one label.
        is_label = (column[rows] == column[rows]) | (column[rows + 1] == column[rows + 1])
        changes.update((rows[is_label] + 1).tolist())
    return [0, *sorted(changes), count]


def _screens(gaze: Table, keywords: Mapping[str, object], edges: list[int]) -> list[Screen]:
    """One for each run."""
    for name in keywords:
        if name in Reading.__annotations__ and name not in Geometry.__annotations__:
            raise TypeError(f"{name} is for a file, and can do nothing for a table")
    runs = len(edges) - 1
    if isinstance(gaze, Samples) and gaze.screens:
        has_segments = "segment" in gaze and edges[-1] > 0
        known = [gaze.screens[it] for it in gaze["segment"][edges[:-1]]] if has_segments else []
        known = known or [gaze.screen] * runs
        return [whole_screen(it._asdict() | dict(keywords)) for it in known] if keywords else known
    screen = whole_screen(keywords)
    if assumed := [f"{k}={v}" for k, v in screen._asdict().items() if k not in keywords]:
        tell([f"assuming a common desk set-up ({', '.join(assumed)}); give yours if it differs"], 2)
    return [screen] * runs


def _check(
    arrays: list[Array], screen: Screen, people: NDArray[Any] | None, edges: list[int]
) -> None:
    """Refuses a table that is plainly not in milliseconds and pixels, or not sorted."""
    t_ms = arrays[0]
    if people is not None and len(t_ms):
        left_ms: dict[object, float] = {}
        for first, end in pairwise(edges):
            since_ms = t_ms[first] - left_ms.get(people[first], np.inf)
            if 0 <= since_ms <= MAX_INTERRUPTION_MS and people[first] != people[first - 1]:
                raise Error("the rows of several recordings are interleaved; sort them first")
            left_ms[people[first]] = t_ms[end - 1]
    # Samples may come in bursts, so each step is taken over several.
    steps = sorted(later - earlier for earlier, later in pairwise(t_ms[:2_000:20].tolist()))
    if steps and not STEP_MS[0] <= (step := steps[len(steps) // 2] / 20) <= STEP_MS[1]:
        raise Error(f"t_ms usually steps by {step:g}; give rising times in milliseconds")
    x, y = (array[:: len(t_ms) // 1000 + 1] for array in arrays[1:])
    reach = np.maximum(abs(x), abs(y))
    seen = np.count_nonzero(np.isfinite(reach))
    if seen < MIN_SAMPLES:
        return
    width, height = screen.screen_px
    if np.count_nonzero(reach <= min(width, height) / 25) > 0.95 * seen:
        raise Error("x and y stay close to 0, 0; give them in pixels from the top left")
    if np.count_nonzero((x >= 0) & (y >= 0) & (x <= width) & (y <= height)) < 0.5 * seen:
        raise Error(
            f"most of the gaze is off the screen of {width}x{height}; give screen_px, x and y in"
            " pixels from the top left, and NaN for lost eyes"
        )

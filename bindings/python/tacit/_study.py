"""A study's tables."""

import json
import os
from collections.abc import Iterable
from typing import Any, NamedTuple, Unpack

import numpy as np

from . import _native
from ._columns import LABELS, Columns
from ._keywords import Measuring, Path, encode, tell

TEXT = ("file", *LABELS, "region", "pupil_unit")
COUNTS = ("repeat", "fixations", "visits", "samples", "blinks", "saccades")


class Measures(NamedTuple):
    """The two tables of `tacit gaze measures`."""

    regions: Columns
    """A row for each file, recording, trial and region."""
    trials: Columns
    """Each trial's loss, precision, blinks and saccades."""


class Incomplete(_native.Error):
    """Some files could not be read. `failures` says why, and `measures` has the rest."""

    def __init__(self, failures: list[str], measures: Measures) -> None:
        super().__init__(failures, measures)
        self.failures, self.measures = failures, measures

    def __str__(self) -> str:
        return "\n".join(self.failures)


def measures(
    files: Path | Iterable[Path], regions: Path | None = None, **keywords: Unpack[Measuring]
) -> Measures:
    """Measures every trial of these files. `regions` is the file of a table of regions."""
    files = [files] if isinstance(files, str | os.PathLike) else list(files)
    if not files:
        raise _native.Error("there are no files to measure")
    text = _native.measures(files, regions, encode(keywords, Measuring))
    of_regions, of_trials, notes, failures = json.loads(text)
    tables = Measures(_columns(*of_regions), _columns(*of_trials))
    tell(notes)
    if failures:
        raise Incomplete(failures, tables)
    return tables


def _columns(names: list[str], rows: list[dict[str, Any]]) -> Columns:
    def kind(name: str) -> type:
        return object if name in TEXT else np.int64 if name in COUNTS else np.float64

    return {name: np.array([row[name] for row in rows], dtype=kind(name)) for name in names}

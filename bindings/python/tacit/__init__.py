"""Eye trackers and their exports, as NumPy columns that pandas takes as they are.

`read` gives a file's samples, `events` and `fixations` what the eyes did, and `measures` a study's
tables. `Source` reads a live tracker, and `Classifier` finds its events as they happen.
"""

from ._columns import Columns, Samples, Screen
from ._events import Classifier, events, fixations
from ._files import read
from ._keywords import Note
from ._live import Device, Source, trackers
from ._native import Error
from ._study import Incomplete, Measures, measures

__all__ = [
    "Classifier",
    "Columns",
    "Device",
    "Error",
    "Incomplete",
    "Measures",
    "Note",
    "Samples",
    "Screen",
    "Source",
    "events",
    "fixations",
    "measures",
    "read",
    "trackers",
]

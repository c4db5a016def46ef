"""Reads a tracker's export."""

import json
import os
from collections.abc import Mapping
from typing import Unpack

import numpy as np

from . import _native
from ._columns import LABELS, Samples, screen_of
from ._keywords import Path, Reading, encode, tell


def read(path: Path, **keywords: Unpack[Reading]) -> Samples:
    """The samples of any export that Tacit knows, or of any table of time, x and y."""
    return read_at(path, keywords, depth=1)


def read_at(path: Path, keywords: Mapping[str, object], depth: int) -> Samples:
    os.stat(path)  # Python's own error for a file that is not there.
    (t_ms, x, y, pupil), text = _native.read(path, encode(keywords, Reading))
    about = json.loads(text)
    segments = about["segments"]
    lengths = np.diff([segment["first"] for segment in segments], append=len(t_ms))

    samples = Samples(t_ms=t_ms, x=x, y=y)
    if not np.isnan(pupil).all():
        samples["pupil"] = pupil
    for name in LABELS:
        if any(segment[name] is not None for segment in segments):
            labels = np.array([segment[name] or "" for segment in segments], dtype=object)
            samples[name] = labels.repeat(lengths)
    samples["segment"] = np.arange(len(segments)).repeat(lengths)
    samples.screens = [screen_of(segment["screen"]) for segment in segments]
    samples.format, samples.rate_hz = about["format"], about["rate_hz"]
    samples.pupil_unit = about["pupil_unit"]
    samples._interleaving = next(filter(None, (it["interleaved"] for it in segments)), None)
    tell(about["notes"], depth)
    return samples

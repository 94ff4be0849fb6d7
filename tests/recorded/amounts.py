"""Reads the durations and quantities that stories are written with."""

from __future__ import annotations

import math
import re
from fractions import Fraction

SECONDS = {"s": 1, "m": 60, "h": 3600}
SUFFIXES: dict[str, int | Fraction] = {"": 1, "m": Fraction(1, 1000), "k": 1000, "Ki": 2**10, "Mi": 2**20, "Gi": 2**30}


def duration(text: str) -> float:
    """The seconds in `1m30s`."""
    if text in ("never", "forever"):
        return math.inf
    if not re.fullmatch(r"(\d+[smh])+", text):
        raise ValueError(f"{text} is no duration")
    return sum(int(count) * SECONDS[unit] for count, unit in re.findall(r"(\d+)(\w)", text))


def quantity(text: str) -> Fraction:
    number = text.rstrip("mkKMGi")
    return Fraction(number) * SUFFIXES[text.removeprefix(number)]

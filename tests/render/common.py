"""What the comparisons with the real Helm and Kustomize share."""

from __future__ import annotations

import hashlib
import json
import re
import subprocess
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import-untyped]

GOAL = 0.98


@dataclass
class Run:
    stdout: str
    stderr: str
    code: int
    seconds: float


def run(command: list[str], cwd: Path | None = None) -> Run:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=cwd, capture_output=True, check=False, stdin=subprocess.DEVNULL, timeout=300)
    seconds = time.perf_counter() - start
    return Run(done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"), done.returncode, seconds)


def cached(cache: Path | None, key: str, command: list[str], cwd: Path | None = None) -> Run:
    """Runs a command, unless the folder `cache` holds its result under `key`."""
    if cache is None:
        return run(command, cwd)
    file = cache / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.json"
    if file.exists():
        return Run(**json.loads(file.read_text()))
    result = run(command, cwd)
    cache.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(asdict(result)))
    return result


class Loader(yaml.CSafeLoader):
    """Reads as Kubernetes does: dates and `=` are strings, and `1e6` is a number."""


for tag in ("timestamp", "value"):
    Loader.add_constructor(f"tag:yaml.org,2002:{tag}", lambda _, node: node.value)
Loader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"^-?\d+(\.\d*)?[eE][-+]?\d+$"), "-0123456789")


def documents(text: str) -> list[Any]:
    return [document for document in yaml.load_all(text, Loader) if document is not None]


def first_difference(real: Any, ours: Any, path: str = "") -> str | None:
    """Where two values first differ, and how."""
    if isinstance(real, dict) and isinstance(ours, dict):
        for key in sorted(real.keys() ^ ours.keys(), key=str):
            return f"{path}.{key}: only {'the real one' if key in real else 'ours'} has it"
        pairs = [(f"{path}.{key}", real[key], ours[key]) for key in real]
    elif isinstance(real, list) and isinstance(ours, list):
        if len(real) != len(ours):
            return f"{path}: {len(real)} items in the real one, {len(ours)} in ours"
        pairs = [(f"{path}[{index}]", *pair) for index, pair in enumerate(zip(real, ours))]
    elif real == ours and isinstance(real, bool) == isinstance(ours, bool):
        return None
    else:
        return f"{path}: {real!r:.200} in the real one, {ours!r:.200} in ours"
    return next(filter(None, (first_difference(a, b, where) for where, a, b in pairs)), None)


@dataclass
class Tally:
    """The outcomes of the cases. Prints each that is not equal."""

    counts: dict[str, int] = field(default_factory=lambda: {"equal": 0, "refused": 0, "differs": 0})

    def equal(self) -> None:
        self.counts["equal"] += 1

    def refused(self, why: str) -> None:
        self.counts["refused"] += 1
        print(f"REFUSED {why}")

    def differs(self, why: str) -> None:
        self.counts["differs"] += 1
        print(f"DIFFERS {why}")

    def report(self) -> bool:
        """Prints the totals, and says whether they meet the goal."""
        equal, refused, differs = self.counts.values()
        total = equal + refused + differs
        share = equal / total if total else 0
        print(f"{equal} of {total} equal ({share:.1%}), {refused} refused by name, {differs} differ in silence")
        return share >= GOAL and differs == 0

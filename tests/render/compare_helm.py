#!/usr/bin/env python3
"""Renders every chart under some folders with the real Helm and with Skewlab, and compares the objects.

    cargo build --release -p skewlab-render --example helm_template
    tests/render/compare_helm.py target/release/examples/helm_template FOLDER...

Each chart is tried with its default values and with each file in its `ci/`. Nothing is fetched: a dependency that is
missing is copied in from the charts that were found, in a copy of the chart.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import-untyped]
from common import Loader, Run, Tally, cached, documents, first_difference, run

# How often Helm runs again before a field that differs is believed not to be random. Go's maps often repeat an order.
RETRIES = 24
RANDOM = "(random)"

# Go takes a scalar with a tag that it does not know for a string.
Loader.add_constructor(None, Loader.construct_yaml_str)  # type: ignore[type-var, arg-type]


@dataclass
class Case:
    name: str
    chart: Path
    flags: list[str] = field(default_factory=list)


def metadata(chart: Path, name: str = "Chart.yaml") -> dict[str, Any]:
    """Empty if PyYAML cannot read it, and then the chart is tried as it is."""
    try:
        return dict(documents((chart / name).read_text())[0])
    except (OSError, IndexError, yaml.YAMLError):
        return {}


def stage(chart: Path, target: Path, known: list[tuple[str, Path]], depth: int = 0) -> None:
    """Copies a chart, and gives it its dependencies. One that is nowhere is struck from the copy's list."""
    shutil.copytree(chart, target, ignore_dangling_symlinks=True)
    lister = "requirements.yaml" if (chart / "requirements.yaml").exists() else "Chart.yaml"
    listing = metadata(chart, lister)
    kept = []
    for dependency in listing.get("dependencies") or []:
        name = dependency["name"]
        is_there = (target / "charts" / name).exists() or any(target.glob(f"charts/{name}-*.tgz"))
        candidates = [path for known_name, path in known if known_name == name and path != chart]
        if not is_there and candidates and depth < 4:
            nearest = max(candidates, key=lambda path: len(os.path.commonpath([path, chart])))
            stage(nearest, target / "charts" / name, known, depth + 1)
            dependency["version"] = str(metadata(nearest)["version"])
        elif not is_there:
            continue
        kept.append(dependency)
    if kept != (metadata(chart, lister).get("dependencies") or []):
        (target / lister).write_text(json.dumps(listing | {"dependencies": kept}, ensure_ascii=False))


def refers_elsewhere(chart: Path) -> bool:
    """Whether Helm would fetch something to check the values."""
    address = re.compile(r'"\$(ref|schema)"\s*:\s*"https?://(?!json-schema\.org/(draft|schema))')
    return any(address.search(schema.read_text()) for schema in chart.rglob("values.schema.json"))


def cases(folders: list[Path], work: Path, only: str) -> Iterator[Case]:
    found = sorted(file.parent for folder in folders for file in folder.resolve().rglob("Chart.yaml"))
    charts = [chart for chart in found if not any(outer in found for outer in chart.parents)]
    known = [(metadata(chart).get("name", ""), chart) for chart in charts]
    for chart in charts:
        name = os.path.relpath(chart)
        if only not in name or metadata(chart).get("type") == "library":
            continue
        copy = Path(re.sub(r"\W+", "-", name).strip("-"))
        if not (work / copy).exists():
            stage(chart, work / copy, known)
        flags = ["--skip-schema-validation=true"] if refers_elsewhere(work / copy) else []
        yield Case(name, copy, flags)
        for values in sorted((work / copy).glob("ci/*.y*ml")):
            yield Case(f"{name} -f ci/{values.name}", copy, [*flags, "-f", str(values.relative_to(work))])


def objects(output: str) -> list[Any]:
    """Helm lists the CRDs of subcharts in no fixed order."""

    def crd_name(document: Any) -> str:
        return str(document["metadata"]["name"]) if document.get("kind") == "CustomResourceDefinition" else ""

    return sorted(documents(output), key=crd_name)


def masked(real: Any, again: Any, ours: Any) -> tuple[Any, Any]:
    """Hides, in the real value and in ours, the strings and numbers on which two runs of Helm disagree."""
    if all(isinstance(value, dict) for value in (real, again, ours)):
        both = {key: masked(real[key], again[key], ours[key]) for key in real.keys() & again.keys() & ours.keys()}
        return real | {key: pair[0] for key, pair in both.items()}, ours | {key: pair[1] for key, pair in both.items()}
    if all(isinstance(value, list) and len(value) == len(real) for value in (real, again, ours)):
        pairs = [masked(*triple) for triple in zip(real, again, ours)]
        return [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    is_random = real != again and not any(isinstance(value, dict | list) for value in (real, ours))
    return (RANDOM, RANDOM) if is_random else (real, ours)


@dataclass
class Judge:
    helm: str
    skewlab: str
    work: Path
    has_cache: bool
    tally: Tally = field(default_factory=Tally)
    both_refuse: int = 0
    worded_alike: int = 0
    ratios: list[tuple[float, float, str]] = field(default_factory=list)

    def real(self, case: Case, attempt: int) -> Run:
        command = [self.helm, "template", str(case.chart), "--include-crds", "--kube-version", "1.34.0", *case.flags]
        return cached(self.work / "cache" if self.has_cache else None, f"{case.name} {attempt}", command, self.work)

    def judge(self, case: Case) -> None:
        real = self.real(case, 0)
        flags = [part for flag in case.flags for part in flag.split("=", 1)]
        ours = run([self.skewlab, str(case.chart), *flags], self.work)
        if ours.code not in (0, 1):
            self.tally.differs(f"{case.name}: crashed: {ours.stderr[:300]}")
        elif real.code and ours.code:
            self.both_refuse += 1
            self.worded_alike += ours.stderr.removeprefix("Error: ").strip() in real.stderr
        elif real.code:
            self.tally.differs(f"{case.name}: only Helm refuses: {real.stderr.strip()[:300]}")
        elif ours.code:
            self.tally.refused(f"{case.name}: {ours.stderr.strip()[:300]}")
        else:
            self.ratios.append((ours.seconds, real.seconds, case.name))
            self.compare(case, real, ours)

    def compare(self, case: Case, real: Run, ours: Run) -> None:
        if real.stdout.strip() == ours.stdout.strip():
            self.tally.equal()
            return
        theirs, mine = objects(real.stdout), objects(ours.stdout)
        for attempt in range(1, RETRIES + 1):
            if first_difference(theirs, mine) is None:
                break
            if (again := self.real(case, attempt).stdout) != real.stdout:
                theirs, mine = masked(theirs, objects(again), mine)
        if difference := first_difference(theirs, mine):
            self.tally.differs(f"{case.name}: {difference}")
        else:
            self.tally.equal()

    def report(self) -> bool:
        print(f"{self.both_refuse} more are refused by both, {self.worded_alike} of them in the same words")
        if self.ratios:
            ratio = sum(ours for ours, _, _ in self.ratios) / sum(real for _, real, _ in self.ratios)
            worst, name = max((ours / real, name) for ours, real, name in self.ratios)
            note = " (Helm's times may be from an earlier run)" if self.has_cache else ""
            print(f"Skewlab takes {ratio:.2f} of Helm's time, and at worst {worst:.2f}, for {name}{note}")
        return self.tally.report()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("skewlab", type=Path, help="the built example helm_template")
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--helm", default="helm")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the copies and Helm's outputs for the next run")
    parser.add_argument("--only", default="", help="a part of the paths of the charts to try")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        work = (options.keep or Path(temporary)).resolve()
        judge = Judge(options.helm, str(options.skewlab.resolve()), work, options.keep is not None)
        charts = set()
        for case in cases(options.folders, work, options.only):
            charts.add(case.chart)
            judge.judge(case)
    print(f"{len(charts)} charts")
    return 0 if judge.report() else 1


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Compares Skewlab's Kustomize with the real one, on every kustomization in the given repositories.

usage: compare_kustomize.py target/release/examples/kustomize REPOSITORY... [--cache FOLDER] [--only TEXT]

`kustomize` and `helm` must be on PATH. A kustomization that would make them fetch anything is left out.
Without --cache, both programs run on each case in turn, and the ratio of their times is printed.
"""

from __future__ import annotations

import argparse
import functools
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import-untyped]
from common import Tally, cached, documents, first_difference, run

KUBERNETES = "v1.34.0"
NAMES = ("kustomization.yaml", "kustomization.yml", "Kustomization")
INCLUDES = ("resources", "bases", "components", "generators", "transformers", "validators")


def strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (dict, list)):
        for child in value.values() if isinstance(value, dict) else value:
            yield from strings(child)


def read(file: Path) -> list[Any]:
    return documents(file.read_text(errors="replace"))


def chart_is_local(folder: Path, home: str, chart: dict[str, Any]) -> bool:
    name, version = chart.get("name"), chart.get("version")
    return not chart.get("repo") or (folder / home / (f"{name}-{version}" if version else "") / str(name)).is_dir()


@functools.cache
def is_local(folder: Path, above: frozenset[Path] = frozenset()) -> bool:
    """Whether everything that a kustomization names lies on this machine."""
    if folder in above:
        return True
    for spec in (spec for name in NAMES if (folder / name).is_file() for spec in read(folder / name)):
        if not isinstance(spec, dict):
            continue
        spec = {str(key).lower(): value for key, value in spec.items()}
        home = (spec.get("helmglobals") or {}).get("chartHome", "charts")
        if "helmchartinflationgenerator" in spec:
            return False
        if not all(chart_is_local(folder, home, chart) for chart in spec.get("helmcharts") or []):
            return False
        for key in INCLUDES:
            for entry in strings(spec.get(key)):
                path = (folder / entry).resolve() if "\n" not in entry else None
                if path and (not path.exists() or path.is_dir() and not is_local(path, above | {folder})):
                    return False
                if key in ("generators", "transformers", "validators") and names_remote(path, entry):
                    return False
        loaded = {key: value for key, value in spec.items() if key not in ("commonannotations", "images", "helmcharts")}
        loaded["values"] = [[c.get("valuesFile"), c.get("additionalValuesFiles")] for c in spec.get("helmcharts") or []]
        for key in ("configmapgenerator", "secretgenerator"):
            loaded[key] = [[each.get(field) for field in ("files", "envs", "env")] for each in spec.get(key) or []]
        if any("://" in text and "\n" not in text for text in strings(loaded)):
            return False
    return True


def is_surely_local(folder: Path) -> bool:
    try:
        return is_local(folder)
    except (AttributeError, TypeError, OSError, yaml.YAMLError):
        return False


def names_remote(path: Path | None, inline: str) -> bool:
    """Whether the configuration of a plugin holds an address."""
    files = [] if path is None else [path] if path.is_file() else [each for each in path.rglob("*") if each.is_file()]
    texts = [inline, *(file.read_text(errors="replace") for file in files)]
    return any("://" in line and not line.lstrip().startswith("#") for text in texts for line in text.splitlines())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours")
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--cache", type=Path, help="keeps the real outputs")
    parser.add_argument("--only", default="", help="only the folders whose path holds this")
    arguments = parser.parse_args()

    tally, remote, both_refuse, same_bytes, real_seconds, our_seconds = Tally(), 0, 0, 0, 0.0, 0.0
    for root in (repository.resolve() for repository in arguments.repositories):
        for folder in sorted({file.parent for name in NAMES for file in root.rglob(name) if file.is_file()}):
            if arguments.only not in str(folder):
                continue
            if not is_surely_local(folder):
                remote += 1
                continue
            # Skewlab reads any file of the repository, as Flux does.
            command = ["kustomize", "build", "--enable-helm", "--load-restrictor=LoadRestrictionsNone", str(folder)]
            if not any(b"kubeVersion" in (folder / name).read_bytes() for name in NAMES if (folder / name).is_file()):
                command.append(f"--helm-kube-version={KUBERNETES}")
            real = cached(arguments.cache, str(folder), command)
            ours = run([arguments.ours, str(root), str(folder.relative_to(root))])
            if ours.code not in (0, 2):
                tally.differs(f"{folder}: ours crashed: {ours.stderr.strip():.300}")
            elif real.code and ours.code:
                both_refuse += 1
            elif real.code:
                tally.differs(f"{folder}: only the real one refuses: {real.stderr.strip()[-300:]}")
            elif ours.code:
                tally.refused(f"{folder}: {ours.stderr.strip():.300}")
            else:
                real_seconds, our_seconds = real_seconds + real.seconds, our_seconds + ours.seconds
                is_same = real.stdout == ours.stdout
                same_bytes += is_same
                if difference := not is_same and first_difference(documents(real.stdout), documents(ours.stdout)):
                    is_named = "Skewlab does not" in ours.stderr
                    (tally.refused if is_named else tally.differs)(f"{folder}: {difference} {ours.stderr.strip():.300}")
                else:
                    tally.equal()

    passes = tally.report()
    print(f"{same_bytes} are the same byte for byte. Not counted: {both_refuse} that both refuse, {remote} not local")
    if arguments.cache is None and real_seconds:
        print(f"time: {our_seconds:.2f} s against {real_seconds:.2f} s, a ratio of {our_seconds / real_seconds:.2f}")
        passes &= our_seconds <= real_seconds
    return 0 if passes else 1


if __name__ == "__main__":
    sys.exit(main())

"""Measures `skewlab run` on a realistic dump, beside `jq length` on its JSON. `cargo xtask bench dump` runs it."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    cpu_seconds: float
    mebibytes: float


def once(command: list[str | Path]) -> Cost:
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).pid, 0)
    if status != 0:
        sys.exit(f"{command} failed")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 2**20)


def measure(runs: int, *command: str | Path) -> Cost:
    """The median time, and the most memory."""
    costs = [once(list(command)) for _ in range(runs)]
    return Cost(statistics.median(cost.cpu_seconds for cost in costs), max(cost.mebibytes for cost in costs))


def written(folder: Path, pods: int, form: str) -> Path:
    path = folder / f"dump.{form}"
    with path.open("w") as file:
        subprocess.run(["node", Path(__file__).with_name("dump.js"), str(pods), form], stdout=file, check=True)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--pods", type=int, default=10000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        files = {form: written(Path(folder), options.pods, form) for form in ("json", "yaml")}
        jq = measure(options.runs, "jq", "length", files["json"])
        print(f"jq length: {jq.cpu_seconds:.2f} s of CPU, {jq.mebibytes:.0f} MiB")
        for form, file in files.items():
            running = subprocess.check_output([options.binary, "run", file], text=True).count(" Running ")
            if running != options.pods:
                sys.exit(f"skewlab shows {running} of {options.pods} pods as running")
            ours = measure(options.runs, options.binary, "run", file)
            print(
                f"{options.pods} pods, {file.stat().st_size / 1e6:.0f} MB of {form.upper()}: {ours.cpu_seconds:.2f} s of CPU, "
                f"{ours.cpu_seconds / jq.cpu_seconds:.2f} times jq, {ours.mebibytes:.0f} MiB"
            )


if __name__ == "__main__":
    main()

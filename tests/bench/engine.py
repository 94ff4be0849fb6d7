"""Measures the engine. `cargo xtask bench` runs it, with tests/recorded on PYTHONPATH."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from karpenter import from_nothing, half_empty
from real_scheduler import algorithm_seconds
from workloads import FORMS, WORKLOADS, cluster, save

RUNS = 5


class Cost(NamedTuple):
    seconds: float
    gibibytes: float


def once(command: list[str | Path]) -> Cost:
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status != 0:
        sys.exit(f"{command} failed")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(time.perf_counter() - start, usage.ru_maxrss * unit / 2**30)


def measure(*command: str | Path) -> Cost:
    """The whole process: the median time, and the most memory."""
    costs = [once(list(command)) for _ in range(RUNS)]
    return Cost(statistics.median(cost.seconds for cost in costs), max(cost.gibibytes for cost in costs))


def require_placed(binary: Path, file: Path, pods: int) -> None:
    placed = subprocess.check_output([binary, "run", file], text=True).count(" Running ")
    if placed != pods:
        sys.exit(f"skewlab placed {placed} of {pods} pods")


def against_scheduler(binary: Path, file: Path) -> None:
    for nodes, pods, form in [*((500, 5000, form) for form in FORMS), (5000, 10000, FORMS[0])]:
        for workload in WORKLOADS:
            objects = cluster(workload, nodes, pods, form)
            require_placed(binary, save(objects, file), pods)
            real, ours = algorithm_seconds(objects), measure(binary, "run", file).seconds
            print(f"{nodes} nodes, {pods} pods of {form}, {workload}: kube-scheduler {real:.2f} s, skewlab {ours:.3f} s, ratio {real / ours:.0f}")


def by_form(binary: Path, file: Path) -> None:
    """Ten times the nodes should cost the pods of a StatefulSet or a dump no more than it costs a Deployment's."""
    for form in FORMS:
        for workload in WORKLOADS:
            few = measure(binary, "run", save(cluster(workload, 500, 10000, form), file))
            require_placed(binary, save(cluster(workload, 5000, 10000, form), file), 10000)
            many = measure(binary, "run", file)
            print(f"10000 pods of {form}, {workload}: 500 nodes {few.seconds:.2f} s, 5000 nodes {many.seconds:.2f} s")


def growth(binary: Path, file: Path) -> None:
    for workload in WORKLOADS:
        small = measure(binary, "run", save(cluster(workload, 5000, 15000), file))
        require_placed(binary, save(cluster(workload, 5000, 150000), file), 150000)
        large = measure(binary, "run", file)
        print(
            f"5000 nodes, {workload}: 150000 pods {large.seconds:.2f} s and {large.gibibytes:.2f} GiB, "
            f"15000 pods {small.seconds:.2f} s, ratio {large.seconds / small.seconds:.1f}"
        )
    by_form(binary, file)


def against_native(binary: Path, file: Path) -> None:
    for workload in WORKLOADS:
        native = measure(binary, "run", save(cluster(workload, 500, 5000), file), "-o", "json").seconds
        times = subprocess.check_output(["node", Path(__file__).with_name("wasm.js"), file, str(RUNS)])
        wasm = statistics.median(json.loads(times))
        print(f"500 nodes, 5000 pods, {workload}: wasm {wasm:.3f} s, native {native:.3f} s, ratio {wasm / native:.1f}")


def count(binary: Path, file: Path, kind: str) -> int:
    items = json.loads(subprocess.check_output([binary, "run", file, "-o", "json"], stderr=subprocess.DEVNULL))["items"]
    return sum(item["kind"] == kind for item in items)


def with_karpenter(binary: Path, file: Path) -> None:
    for workload in WORKLOADS:
        require_placed(binary, save(from_nothing(workload, 10000), file), 10000)
        seconds = measure(binary, "run", file).seconds
        print(f"provisioning, 10000 pods, {workload}: {count(binary, file, 'Node')} nodes in {seconds:.2f} s")
    for workload in WORKLOADS:
        before = count(binary, save(half_empty(workload, 500, sleeps=False), file), "Node")
        require_placed(binary, save(half_empty(workload, 500, sleeps=True), file), 1750)
        if json.loads(subprocess.check_output([binary, "consolidate", file, "-o", "json"], stderr=subprocess.DEVNULL))["moves"]:
            sys.exit("the consolidation has not settled")
        seconds = measure(binary, "run", file).seconds
        print(f"consolidation, {workload}: {before} nodes to {count(binary, file, 'Node')} in {seconds:.2f} s, their launch included")


def main() -> None:
    parts = {"scheduler": against_scheduler, "growth": growth, "wasm": against_native, "karpenter": with_karpenter}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("binary", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        parts[arguments.part](arguments.binary, Path(folder, "cluster.json"))


if __name__ == "__main__":
    main()

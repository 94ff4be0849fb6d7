#!/usr/bin/env python3
"""Plays scenario files in real time on a real control plane, and writes beside each what happened when.

usage: record_timelines.py RUNS STORY.yaml...

All runs share one control plane, and start two seconds apart. Each has a namespace of
its own, which admission ties to its own nodes and zones. A story therefore names no namespace, calls its nodes
`node-a`, `node-b` and so on, and keeps one of them alive. A step begins once the `sleep`s before it have passed,
counted from the start, whatever the other steps took.
"""

from __future__ import annotations

import json
import math
import re
import shlex
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml
from amounts import duration
from control_plane import ControlPlane, Obj
from facts import Change, Timeline, timeline
from live_cluster import LiveCluster, live_cluster
from summary import scenario_of

WATCHED = (
    "/api/v1/pods", "/api/v1/nodes", "/api/v1/events", "/api/v1/resourcequotas", "/apis/apps/v1/deployments",
    "/apis/apps/v1/statefulsets", "/apis/batch/v1/jobs", "/apis/batch/v1/cronjobs",
    "/apis/policy/v1/poddisruptionbudgets", "/apis/autoscaling/v2/horizontalpodautoscalers",
)  # fmt: skip
SET_UP_FIRST = {"Node", "ResourceQuota", "PodDisruptionBudget"}
WARM_UP_SECONDS = 30
SET_UP_SECONDS = 12
STAGGER_SECONDS = 2.1
CRON_PERIOD_SECONDS = 120  # a story with a CronJob starts on an even minute, as Skewlab's clock does


def sleep_until(moment: float) -> None:
    time.sleep(max(0, moment - time.time()))


class Run:
    def __init__(self, story: Path, number: int) -> None:
        self.story, self.namespace = story, f"run{number:03}"
        text = re.sub(r"\b(node-[a-z]|us-east-1[a-z])\b", rf"{self.namespace}-\1", story.read_text())
        documents = list(yaml.safe_load_all(text))
        self.scenario = scenario_of(documents)["spec"]
        self.objects = [doc for doc in documents if doc["kind"] != "Scenario"]
        self.has_cron_job = "kind: CronJob" in text
        self.start, self.seconds, self.is_sound = 0.0, 0, False
        self.seen: list[tuple[float, str, Obj]] = []

    def set_up(self, plane: ControlPlane) -> None:
        tie = {"scheduler.alpha.kubernetes.io/node-selector": f"run={self.namespace}"}
        plane.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": self.namespace, "annotations": tie}})
        plane.write_files(self.scenario.get("files", {}), self.namespace)
        for obj in self.objects:
            if obj["kind"] == "Node":
                obj["metadata"]["labels"]["run"] = self.namespace
            else:
                obj["metadata"]["namespace"] = self.namespace
            if obj["kind"] in SET_UP_FIRST:
                plane.create(obj)

    def play(self, cluster: LiveCluster) -> None:
        sleep_until(self.start - SET_UP_SECONDS)
        self.set_up(cluster.plane)
        sleep_until(self.start + 0.1)
        for obj in self.objects:
            if obj["kind"] not in SET_UP_FIRST:
                cluster.plane.create(obj)
        for number, step in enumerate(self.scenario["steps"], 1):
            program, *words = shlex.split(step)
            if program == "sleep":
                self.seconds += int(duration(words[0]))
                sleep_until(self.start + self.seconds)
                continue
            has_failed = False
            if program == "sim":
                cluster.sim(self.namespace, words)
            else:
                command, folder = [program, "-n", self.namespace, *words], cluster.plane.dir / self.namespace
                done = subprocess.run(command, cwd=folder, env=cluster.plane.env, capture_output=True, check=False)
                has_failed = done.returncode != 0
            meta = {"name": str(number), "uid": str(number)}
            ended = {"kind": "Step", "metadata": meta, "state": "failed" if has_failed else "done"}
            self.seen.append((time.time(), "ADDED", ended))
        sleep_until(self.start + self.seconds + 1)
        self.is_sound = self.namespace not in cluster.kubelet.served_late and not self._has_lost_a_healthy_node()
        for kind in ("autoscaling/v2/namespaces/{}/horizontalpodautoscalers", "batch/v1/namespaces/{}/cronjobs"):
            cluster.plane.call("DELETE", f"/apis/{kind.format(self.namespace)}")  # they would keep the plane busy

    def _has_lost_a_healthy_node(self) -> bool:
        return any(
            condition["status"] == "Unknown" and f"sim fail-node {obj['metadata']['name']}" not in self.scenario["steps"]
            for _, _, obj in self.seen
            if obj["kind"] == "Node"
            for condition in obj["status"].get("conditions", [])
        )

    def timeline(self) -> Timeline:
        def as_written(obj: Obj) -> Obj:
            return dict(json.loads(json.dumps(obj).replace(f"{self.namespace}-", "").replace(self.namespace, "default")))

        changes = [Change(moment - self.start, change, as_written(obj)) for moment, change, obj in self.seen]
        return timeline(changes, self.start, self.seconds)


def follow(plane: ControlPlane, path: str, runs: dict[str, Run]) -> None:
    for event in plane.watch(path):
        meta = event["object"]["metadata"]
        meta.pop("managedFields", None)
        if run := runs.get(meta.get("namespace") or meta["labels"]["run"]):
            run.seen.append((time.time(), event["type"], event["object"]))


def play_all(runs: list[Run]) -> None:
    with live_cluster() as cluster:
        by_namespace = {run.namespace: run for run in runs}
        for path in WATCHED:
            threading.Thread(target=follow, args=(cluster.plane, path, by_namespace), daemon=True).start()
        first = time.time() + WARM_UP_SECONDS
        for index, run in enumerate(runs):
            run.start = first + index * STAGGER_SECONDS
            if run.has_cron_job:
                run.start = math.ceil(run.start / CRON_PERIOD_SECONDS) * CRON_PERIOD_SECONDS
        with ThreadPoolExecutor(len(runs)) as pool:
            list(pool.map(lambda run: run.play(cluster), runs))


def write(story: Path, timelines: list[Timeline]) -> None:
    """A list of runs, with one fact a line."""
    runs = [",\n".join(f"{json.dumps(name)}: {json.dumps(values)}" for name, values in run.items()) for run in timelines]
    story.with_suffix(".json").write_text("[{\n" + "\n}, {\n".join(runs) + "\n}]\n")


def main() -> None:
    stories = [Path(path) for path in sys.argv[2:]]
    runs = [Run(story, number) for number, story in enumerate(stories * int(sys.argv[1]))]
    play_all(runs)
    for story in stories:
        its_runs = [run for run in runs if run.story == story]
        if all(run.is_sound for run in its_runs):
            write(story, [run.timeline() for run in its_runs])
        else:
            print(f"{story} is not written: the stand-in kubelet was late, or missed its heartbeats", file=sys.stderr)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main()

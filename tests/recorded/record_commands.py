#!/usr/bin/env python3
"""Runs each `$` line of a transcript with real kubectl, and writes the output under it.

usage: record_commands.py ../../crates/commands/tests/commands/TRANSCRIPT.txt...

Each transcript starts on a fresh control plane that holds the `cluster.yaml` beside it.
"""

from __future__ import annotations

import os
import shlex
import subprocess
import sys
import threading
import time
from pathlib import Path
from subprocess import PIPE, STDOUT

import record_stories
import yaml
from control_plane import ControlPlane, Obj, object_path
from record_stories import CONTROLLERS, WORKLOADS, act_as_kubelet, run_stand_ins, settle

CONDITIONS = ("PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled")
READING = {"get", "describe", "events", "wait"}


def report_containers_too(plane: ControlPlane, obj: Obj, zones: dict[str, str]) -> None:
    """The stories' kubelet reports no containers, which `get` and `describe` show."""
    is_starting = obj["spec"].get("nodeName") in zones and obj["status"]["phase"] == "Pending"
    if not is_starting or "deletionTimestamp" in obj["metadata"]:
        return act_as_kubelet(plane, obj, zones)
    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    running = {"ready": True, "started": True, "state": {"running": {"startedAt": now}}}
    status = {
        "phase": "Running",
        "startTime": now,
        "conditions": [{"type": name, "status": "True", "lastTransitionTime": now} for name in CONDITIONS],
        "containerStatuses": [running | {"name": c["name"], "image": c["image"]} for c in obj["spec"]["containers"]],
    }
    plane.call("PATCH", object_path(obj) + "/status", {"status": status})


def run(plane: ControlPlane, command: str) -> str:
    env = os.environ | {"KUBECONFIG": plane.kubeconfig, "KUBECACHEDIR": str(plane.dir / "cache"), "TZ": "UTC"}
    words = shlex.split(command)
    done = subprocess.run(
        words, cwd=plane.dir, env=env, stdout=PIPE, stderr=STDOUT, text=True, timeout=60, check=False
    )
    if words[1] not in READING:
        settle(plane)
    output = done.stdout and done.stdout.removesuffix("\n") + "\n"
    return f"$ {command}\n{output}" + ("[failed]\n" if done.returncode else "")


def record(transcript: Path) -> None:
    scenario, *objects = yaml.safe_load_all(transcript.with_name("cluster.yaml").read_text())
    commands = [line[2:] for line in transcript.read_text().splitlines() if line.startswith("$ ")]
    with ControlPlane("ServiceAccount,TaintNodesByCondition") as plane:
        plane.start_scheduler({})
        plane.start_controllers(CONTROLLERS)
        for name, text in scenario["spec"]["files"].items():
            (plane.dir / name).parent.mkdir(parents=True, exist_ok=True)
            (plane.dir / name).write_text(text)
        stop = threading.Event()
        stand_ins = threading.Thread(target=run_stand_ins, args=(plane, stop))
        stand_ins.start()
        try:
            for workloads in (False, True):
                part = [obj for obj in objects if (obj["kind"] in WORKLOADS) == workloads]
                (plane.dir / "start.yaml").write_text(yaml.safe_dump_all(part))
                if (output := run(plane, "kubectl apply -f start.yaml")).endswith("[failed]\n"):
                    raise ValueError(output)
                time.sleep(6)  # the controllers take this long to start
            transcript.write_text("".join(run(plane, command) for command in commands))
        finally:
            stop.set()
            stand_ins.join()


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    record_stories.act_as_kubelet = report_containers_too
    record_stories.QUIET_SECONDS = 1
    for path in sys.argv[1:]:
        record(Path(path))

#!/usr/bin/env python3
"""Runs each `$` line of a transcript with real kubectl, and writes the output under it.

usage: record_commands.py ../../crates/commands/tests/commands/TRANSCRIPT.txt...

Each transcript starts on a fresh control plane that holds the `cluster.yaml` beside it. Those in the folder `timed`
run in real time from a whole minute, with autoscalers and CronJobs at work, and may use `sim`.
"""

from __future__ import annotations

import shlex
import subprocess
import sys
import time
from pathlib import Path
from subprocess import PIPE, STDOUT

import yaml
from control_plane import ControlPlane, Obj
from live_cluster import live_cluster
from quick_cluster import WORKLOADS, quick_cluster, settle

READING = {"get", "describe", "events", "wait"}


def run(plane: ControlPlane, command: str) -> str:
    words = shlex.split(command)
    done = subprocess.run(
        words, cwd=plane.dir, env=plane.env, stdout=PIPE, stderr=STDOUT, text=True, timeout=400, check=False
    )
    output = done.stdout and done.stdout.removesuffix("\n") + "\n"
    return f"$ {command}\n{output}" + ("[failed]\n" if done.returncode else "")


def start(plane: ControlPlane, documents: list[Obj]) -> None:
    scenario, *objects = documents
    plane.write_files(scenario["spec"]["files"])
    for workloads in (False, True):
        part = [obj for obj in objects if (obj["kind"] in WORKLOADS) == workloads]
        (plane.dir / "start.yaml").write_text(yaml.safe_dump_all(part))
        if (output := run(plane, "kubectl apply -f start.yaml")).endswith("[failed]\n"):
            raise ValueError(output)
        settle(plane, quiet_seconds=7)  # the controllers take this long to start


def play(documents: list[Obj], commands: list[str]) -> str:
    transcript = ""
    with quick_cluster() as plane:
        start(plane, documents)
        for command in commands:
            transcript += run(plane, command)
            if command.split()[1] not in READING:
                settle(plane, quiet_seconds=1)
    return transcript


def play_in_real_time(documents: list[Obj], commands: list[str]) -> str:
    transcript = ""
    with live_cluster() as cluster:
        start(cluster.plane, documents)
        time.sleep(60 - time.time() % 60)
        for command in commands:
            if command.startswith("sim "):
                cluster.sim("default", command.split()[1:])
                transcript += f"$ {command}\n"
            else:
                transcript += run(cluster.plane, command)
    return transcript


def record(transcript: Path) -> None:
    documents = list(yaml.safe_load_all(transcript.with_name("cluster.yaml").read_text()))
    commands = [line[2:] for line in transcript.read_text().splitlines() if line.startswith("$ ")]
    is_timed = transcript.resolve().parent.name == "timed"
    transcript.write_text((play_in_real_time if is_timed else play)(documents, commands))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for path in sys.argv[1:]:
        record(Path(path))

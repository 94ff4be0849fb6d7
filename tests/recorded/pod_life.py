"""When a pod's containers start, get ready and end under the stand-in kubelet, and the status that says so.

Nothing here is recorded: it is the contract of docs/cluster.md, which the real controllers then react to.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from amounts import duration
from control_plane import Obj, timestamp

KILLED, TERMINATED = 137, 143  # exit codes


def annotated(pod: Obj, name: str, default: str) -> float:
    return duration(pod["metadata"].get("annotations", {}).get(f"skewlab/{name}", default))


def is_sidecar(container: Obj) -> bool:
    return container.get("restartPolicy") == "Always"


def lasting_containers(pod: Obj) -> list[Obj]:
    return [*filter(is_sidecar, pod["spec"].get("initContainers", [])), *pod["spec"]["containers"]]


def probe_delay(container: Obj, probe: str) -> float:
    return float(container.get(probe, {}).get("initialDelaySeconds", 0))


def pre_stop_sleep(container: Obj) -> float:
    return float(container.get("lifecycle", {}).get("preStop", {}).get("sleep", {}).get("seconds", 0))


@dataclass
class Pace:
    moment: float = 1  # how long the quickest start or stop takes
    job_runs_for: str = "5m"
    has_heartbeats: bool = True


@dataclass
class Container:
    spec: Obj
    runs: float
    started: float
    ready: float
    done: float = math.inf  # only an init container ends before its pod


class PodLife:
    """All times are Unix times."""

    def __init__(self, pod: Obj, arrived: float, pace: Pace) -> None:
        self.arrived, self._moment = arrived, pace.moment
        self.init: list[Container] = []
        clock = arrived + pace.moment
        for spec in pod["spec"].get("initContainers", []):
            done = clock + pace.moment
            self.init.append(self._probed(spec, clock) if is_sidecar(spec) else Container(spec, clock, clock, done, done))
            clock = self.init[-1].started if is_sidecar(spec) else done
        self.initialized = clock if self.init else arrived
        self.regular = [self._probed(spec, clock, annotated(pod, "starts-in", "0s")) for spec in pod["spec"]["containers"]]
        is_jobs = any(owner["kind"] == "Job" for owner in pod["metadata"].get("ownerReferences", []))
        self.ends, self.exit_code = clock + annotated(pod, "runs-for", pace.job_runs_for if is_jobs else "forever"), 0
        self._end_by(arrived + pod["spec"].get("activeDeadlineSeconds", math.inf), TERMINATED)

    @staticmethod
    def _probed(spec: Obj, runs: float, starts_in: float = 0) -> Container:
        started = runs + probe_delay(spec, "startupProbe")
        return Container(spec, runs, started, max(started, runs + probe_delay(spec, "readinessProbe"), runs + starts_in))

    def _end_by(self, time: float, exit_code: int) -> None:
        if time < self.ends:
            self.ends, self.exit_code = time, exit_code

    def stop(self, pod: Obj, now: float) -> None:
        """The pod is being deleted. Saying so again changes nothing, unless the grace period has been cut."""
        wanted = max(map(pre_stop_sleep, lasting_containers(pod))) + max(annotated(pod, "stops-in", "0s"), self._moment)
        grace = pod["metadata"]["deletionGracePeriodSeconds"]
        self._end_by(now + min(wanted, grace), TERMINATED if wanted <= grace else KILLED)

    def next_change(self, now: float) -> float:
        times = [time for each in self.init + self.regular for time in (each.runs, each.started, each.ready, each.done)]
        return min((time for time in [*times, self.ends] if now < time <= self.ends), default=math.inf)

    def _container_status(self, container: Container, now: float) -> Obj:
        ends = min(container.done, self.ends)
        is_running = container.runs <= now < ends
        state: Obj = {"waiting": {"reason": "PodInitializing" if self.init else "ContainerCreating"}}
        if is_running:
            state = {"running": {"startedAt": timestamp(container.runs)}}
        elif container.runs <= ends <= now:
            code = 0 if container.done <= self.ends else self.exit_code
            times = {"startedAt": timestamp(container.runs), "finishedAt": timestamp(ends)}
            state = {"terminated": {"exitCode": code, "reason": "Error" if code else "Completed", **times}}
        return {
            "name": container.spec["name"], "image": container.spec["image"], "state": state,
            "started": is_running and container.started <= now,
            "ready": container.done <= now or (is_running and container.ready <= now),
        }  # fmt: skip

    def status(self, pod: Obj, now: float) -> Obj:
        """Its conditions have no times yet."""
        init, regular = ([self._container_status(each, now) for each in part] for part in (self.init, self.regular))
        phase = "Running" if self.regular[0].runs <= now else "Pending"
        if self.ends <= now:
            phase = "Failed" if self.exit_code else "Succeeded"
        met = {each["type"] for each in pod["status"].get("conditions", []) if each["status"] == "True"}
        are_gates_open = all(gate["conditionType"] in met for gate in pod["spec"].get("readinessGates", []))
        are_containers_ready = all(each["ready"] for each in init + regular)
        conditions = {
            "PodReadyToStartContainers": self.arrived + self._moment <= now < self.ends,
            "Initialized": self.initialized <= now,
            "Ready": are_containers_ready and are_gates_open,
            "ContainersReady": are_containers_ready,
            "PodScheduled": True,
        }
        return {
            "phase": phase, "startTime": timestamp(self.arrived),
            "conditions": [{"type": name, "status": str(holds)} for name, holds in conditions.items()],
            "initContainerStatuses": init, "containerStatuses": regular,
        }  # fmt: skip

"""The stand-in for every node's kubelet: heartbeats, and each pod's status as `pod_life.py` has it."""

from __future__ import annotations

import math
import queue
import sched
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Self

from control_plane import ApiError, ControlPlane, Obj, object_path, timestamp
from pod_life import Pace, PodLife

HEARTBEAT_SECONDS = 20  # half as often as a real one, which spares a plane with hundreds of nodes
JOIN_SECONDS = 1  # as a real node is, a new one is first seen unready, which decides the state of a new zone
LATE_SECONDS = 1.5
LEASES = "/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases"


class Kubelet:
    """One thread does all the work, woken by watches and timers."""

    def __init__(self, plane: ControlPlane, pace: Pace) -> None:
        self.pods: dict[str, Obj] = {}  # by UID
        self.nodes: set[str] = set()
        self.failed: set[str] = set()
        self.served_late: set[str] = set()  # namespaces
        self._plane, self._pace = plane, pace
        self._lives: dict[str, PodLife] = {}
        self._reported: dict[str, Obj] = {}
        self._inbox: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._timers = sched.scheduler(time.time)
        self._worker = threading.Thread(target=self._work)

    def __enter__(self) -> Self:
        for path, handle in (("/api/v1/nodes", self._node_changed), ("/api/v1/pods", self._pod_changed)):
            threading.Thread(target=self._follow, args=(path, handle), daemon=True).start()
        self._worker.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._inbox.put(None)
        self._worker.join()

    def fail(self, node: str) -> None:
        """The node reports one last time, so that its silence is counted from now."""
        self._inbox.put(partial(self._renew_lease, node))
        self._inbox.put(partial(self.failed.add, node))

    def recover(self, node: str) -> None:
        self._inbox.put(partial(self._recover, node))

    def is_up(self, node: str | None) -> bool:
        return node in self.nodes and node not in self.failed

    def _follow(self, path: str, handle: Callable[[str, Obj, float], None]) -> None:
        for event in self._plane.watch(path):
            self._inbox.put(partial(handle, event["type"], event["object"], time.time()))

    def _work(self) -> None:
        while True:
            with suppress(queue.Empty):
                if (task := self._inbox.get(timeout=self._timers.run(blocking=False))) is None:
                    return
                task()

    def _node_changed(self, change: str, node: Obj, _seen: float) -> None:
        name = node["metadata"]["name"]
        if change == "DELETED":
            self.nodes.remove(name)
        elif change == "ADDED":
            self.nodes.add(name)
            if not node["status"].get("conditions"):
                self._timers.enter(JOIN_SECONDS, 0, self._report_ready, (name,))
            if self._pace.has_heartbeats:
                self._plane.call("POST", LEASES, {"metadata": {"name": name}})
                self._beat(name)
            self._sync_pods_of(name)

    def _report_ready(self, node: str) -> None:
        now = timestamp(time.time())
        ready = {"type": "Ready", "status": "True", "lastTransitionTime": now}
        self._plane.call("PATCH", f"/api/v1/nodes/{node}/status", {"status": {"conditions": [ready]}})

    def _renew_lease(self, node: str) -> None:
        now = timestamp(time.time()).replace("Z", ".000000Z")
        self._plane.call("PATCH", f"{LEASES}/{node}", {"spec": {"renewTime": now}})

    def _beat(self, node: str) -> None:
        if self.is_up(node):
            self._renew_lease(node)
            self._timers.enter(HEARTBEAT_SECONDS, 0, self._beat, (node,))

    def _recover(self, node: str) -> None:
        self.failed.remove(node)
        self._report_ready(node)
        self._beat(node)
        self._sync_pods_of(node)

    def _sync_pods_of(self, node: str) -> None:
        for uid, pod in self.pods.items():
            if pod["spec"].get("nodeName") == node:
                self._reported.pop(uid, None)
                self._sync(uid, time.time())

    def _pod_changed(self, change: str, pod: Obj, seen: float) -> None:
        uid = pod["metadata"]["uid"]
        if change == "DELETED":
            del self.pods[uid]
        else:
            self.pods[uid] = pod
            self._sync(uid, seen)

    def _sync(self, uid: str, due: float) -> None:
        pod, now = self.pods.get(uid), time.time()
        if pod is None or not self.is_up(pod["spec"].get("nodeName")):
            return
        if now > due + LATE_SECONDS:
            self.served_late.add(pod["metadata"]["namespace"])
        life = self._lives.setdefault(uid, PodLife(pod, now, self._pace))
        is_deleted = "deletionTimestamp" in pod["metadata"]
        if is_deleted:
            life.stop(pod, now)
        with suppress(ApiError):  # the pod changed meanwhile, and the watch will bring that
            self._report(pod, life.status(pod, now), now)
            if is_deleted and life.ends <= now:
                self._plane.call("DELETE", object_path(pod), {"gracePeriodSeconds": 0, "preconditions": {"uid": uid}})
        if (wake := life.next_change(now)) < math.inf:
            self._timers.enterabs(wake, 0, self._sync, (uid, wake))

    def _report(self, pod: Obj, status: Obj, now: float) -> None:
        meta = pod["metadata"]
        if self._reported.get(meta["uid"]) == status:
            return
        before = {each["type"]: each for each in pod["status"].get("conditions", [])}
        conditions = []
        for condition in status["conditions"]:
            old = before.pop(condition["type"], {})
            is_same = old.get("status") == condition["status"]
            conditions.append(old if is_same else condition | {"lastTransitionTime": timestamp(now)})
        patch = {
            "metadata": {"resourceVersion": meta["resourceVersion"]},
            "status": status | {"conditions": [*before.values(), *conditions]},
        }
        self._plane.call("PATCH", object_path(pod) + "/status", patch)
        self._reported[meta["uid"]] = status

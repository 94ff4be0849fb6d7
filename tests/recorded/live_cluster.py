"""A control plane whose controllers keep their default periods, with the stand-ins that `sim` commands act on."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from control_plane import ControlPlane
from kubelet import Kubelet
from load import Load
from metrics_server import serving_metrics
from pod_life import Pace

CONTROLLERS = (
    "deployment,replicaset,statefulset,job,cronjob,ttl-after-finished,horizontalpodautoscaling,disruption,"
    "garbagecollector,podgc,resourcequota,nodelifecycle,taint-eviction-controller"
)


@dataclass
class LiveCluster:
    plane: ControlPlane
    kubelet: Kubelet
    load: Load

    def sim(self, namespace: str, words: list[str]) -> None:
        match words:
            case ["load", workload, *demands]:
                self.load.set(namespace, workload, demands)
            case ["fail-node", node]:
                self.kubelet.fail(node)
            case ["recover", node]:
                self.kubelet.recover(node)
            case _:
                raise ValueError(f"no stand-in does `sim {' '.join(words)}`")


@contextmanager
def live_cluster() -> Iterator[LiveCluster]:
    with ControlPlane("ServiceAccount,TaintNodesByCondition") as plane, Kubelet(plane, Pace()) as kubelet:
        load = Load(kubelet)
        with serving_metrics(plane, load):
            plane.start_scheduler({})
            plane.start_controllers(CONTROLLERS)
            yield LiveCluster(plane, kubelet, load)

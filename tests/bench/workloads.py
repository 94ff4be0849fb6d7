"""The benchmarks' clusters: nodes of three sizes in three zones, and Deployments of 50 replicas."""

import json
from pathlib import Path

from control_plane import Obj
from generate import HOST, ZONE, ZONES, manifest

REPLICAS = 50
WORKLOADS = ["resources", "spread", "anti-affinity"]


def node(index: int) -> Obj:
    cores = (8, 16, 32)[index % 5 % 3]
    room = {"cpu": str(cores), "memory": f"{4 * cores}Gi", "pods": "110"}
    made = manifest("v1", "Node", f"node-{index}", status={"capacity": room, "allocatable": room})
    made["metadata"]["labels"] = {HOST: f"node-{index}", ZONE: ZONES[index % 3]}
    return made


def deployment(workload: str, index: int) -> Obj:
    labels = {"app": f"app-{index}"}
    selector = {"matchLabels": labels}
    requests = {"cpu": f"{50 + index % 7 * 25}m", "memory": f"{64 + index % 11 * 32}Mi"}
    pod: Obj = {"containers": [{"name": "main", "image": "nginx", "resources": {"requests": requests}}]}
    if workload == "spread":
        pod["topologySpreadConstraints"] = [
            {"maxSkew": 1, "topologyKey": key, "whenUnsatisfiable": mode, "labelSelector": selector}
            for key, mode in ((ZONE, "DoNotSchedule"), (HOST, "ScheduleAnyway"))
        ]
    if workload == "anti-affinity":
        terms = [{"topologyKey": HOST, "labelSelector": selector}]
        pod["affinity"] = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": terms}}
    spec = {"replicas": REPLICAS, "selector": selector, "template": {"metadata": {"labels": labels}, "spec": pod}}
    return manifest("apps/v1", "Deployment", labels["app"], spec=spec)


def cluster(workload: str, nodes: int, pods: int) -> list[Obj]:
    return [node(i) for i in range(nodes)] + [deployment(workload, i) for i in range(pods // REPLICAS)]


def save(objects: list[Obj], file: Path) -> Path:
    file.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}))
    return file

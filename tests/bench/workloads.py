"""The benchmarks' clusters: nodes of three sizes in three zones, and workloads of 50 replicas."""

import json
from pathlib import Path

from control_plane import Obj
from generate import HOST, ZONE, ZONES, manifest

REPLICAS = 50
FORMS = ["deployments", "stateful-sets", "dump"]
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


def stateful_set(workload: str, index: int) -> Obj:
    """The same pods, made all at once. They have no claims, for which kube-scheduler would need a provisioner."""
    made = deployment(workload, index)
    made["kind"] = "StatefulSet"
    made["spec"] |= {"serviceName": made["metadata"]["name"], "podManagementPolicy": "Parallel"}
    return made


def written_out(workload: str, index: int) -> list[Obj]:
    """The same pods as a dump has them while they are Pending: each with a spec of its own."""
    template = deployment(workload, index)["spec"]["template"]
    pods = [manifest("v1", "Pod", f"app-{index}-{replica}", spec=template["spec"]) for replica in range(REPLICAS)]
    for pod in pods:
        pod["metadata"]["labels"] = template["metadata"]["labels"]
    return pods


def cluster(workload: str, nodes: int, pods: int, form: str = "deployments") -> list[Obj]:
    objects = [node(i) for i in range(nodes)]
    for index in range(pods // REPLICAS):
        if form == "dump":
            objects += written_out(workload, index)
        else:
            objects.append((stateful_set if form == "stateful-sets" else deployment)(workload, index))
    return objects


def save(objects: list[Obj], file: Path) -> Path:
    file.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}))
    return file

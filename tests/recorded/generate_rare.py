#!/usr/bin/env python3
"""Records decisions about rules that `generate.py` seldom or never tries, as JSON Lines on standard output.

usage: generate_rare.py FIRST_SEED COUNT
"""

from __future__ import annotations

import sys
from typing import Any

import generate
import record_decisions
from control_plane import Obj
from generate import EBS, GPU, HOST, ZONE, ZONES, Case, manifest, mount

BETA_ZONE = "failure-domain.beta.kubernetes.io/zone"


def _profile(name: str, plugin: str, **args: Any) -> Obj:
    return {"schedulerName": name, "pluginConfig": [{"name": plugin, "args": args}]}


def _pool(name: str) -> Obj:
    return {"matchExpressions": [{"key": "pool", "operator": "In", "values": [name]}]}


def _names(*names: str) -> list[Obj]:
    return [{"name": name} for name in names]


generate.PROFILES[1:] = [
    _profile("added", "NodeAffinity", addedAffinity={
        "requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [_pool("general")]},
        "preferredDuringSchedulingIgnoredDuringExecution": [
            {"weight": 30, "preference": {"matchExpressions": [{"key": ZONE, "operator": "In", "values": ZONES[:1]}]}},
        ],
    }),
    _profile("ignoring", "NodeResourcesFit", ignoredResourceGroups=["nvidia.com"], scoringStrategy={
        "type": "LeastAllocated",
        "resources": [{"name": "cpu", "weight": 2}, {"name": "ephemeral-storage"}, {"name": GPU, "weight": 3}],
    }),
    _profile("three-way", "NodeResourcesBalancedAllocation", resources=_names("cpu", "memory", "ephemeral-storage", GPU)),
    _profile("clingy", "InterPodAffinity", hardPodAffinityWeight=60),
    _profile("deaf", "InterPodAffinity", ignorePreferredTermsOfExistingPods=True, hardPodAffinityWeight=0),
    _profile("listed", "PodTopologySpread", defaultingType="List", defaultConstraints=[
        {"maxSkew": 2, "topologyKey": ZONE, "whenUnsatisfiable": "ScheduleAnyway"},
        {"maxSkew": 1, "topologyKey": HOST, "whenUnsatisfiable": "DoNotSchedule", "nodeTaintsPolicy": "Honor"},
    ]),
    {"schedulerName": "reordered", "plugins": {
        "filter": {"enabled": _names("InterPodAffinity", "NodeResourcesFit"), "disabled": _names("NodePorts")},
    }},
    {"schedulerName": "lax", "plugins": {"multiPoint": {
        "disabled": _names("TaintToleration", "DynamicResources"),
        "enabled": [{"name": "PodTopologySpread", "weight": 7}, {"name": "NodeAffinity"}],
    }}},
    {"schedulerName": "gentle", "plugins": {"postFilter": {"disabled": _names("DefaultPreemption")}}},
]  # fmt: skip


class RareCase(Case):
    """A case of `generate.py`, with a few twists."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        twists = [
            self.pod_level, self.huge_pages, self.sidecar_port, self.old_labels, self.shared_host_name,
            self.named_nodes, self.inline_disks, self.capacity, self.odd_claim, self.two_budgets, self.stateful_owner,
        ]  # fmt: skip
        for twist in self.some(twists, 3):
            twist()
            self.topics.append(twist.__name__)

    def on(self, topic: str) -> bool:
        return super().on(topic) or (topic == "profiles" and self.seed % 3 == 0)

    def some_pods(self) -> list[Obj]:
        return [pod["spec"] for pod in [*self.running, self.subject] if self.chance(0.5)]

    def pod_level(self) -> None:
        for spec in self.some_pods():
            for container in spec["containers"] + spec.get("initContainers", []):
                container["resources"] = self.pick({}, {"requests": {"cpu": "50m"}}, {"requests": {"memory": "32Mi"}})
            amounts = self.pick({"cpu": "700m"}, {"memory": "1Gi"}, {"cpu": "1", "memory": "2Gi"})
            spec["resources"] = {self.pick("requests", "limits"): amounts}

    def huge_pages(self) -> None:
        for node in self.some(self.nodes, 5):
            node["status"]["capacity"]["hugepages-2Mi"] = self.pick("64Mi", "1Gi")
        for spec in self.some_pods():
            if "resources" not in spec:
                limits = {"memory": "64Mi", "hugepages-2Mi": self.pick("32Mi", "128Mi")}
                spec["containers"].append({"name": "pages", "image": "redis", "resources": {"limits": limits}})

    def sidecar_port(self) -> None:
        for spec in self.some_pods():
            proxy: Obj = {"name": "proxy", "image": "nginx:1.27", "ports": [{"containerPort": 15001, "hostPort": 15001}]}
            spec.setdefault("initContainers", []).append(proxy | self.pick({}, {"restartPolicy": "Always"}))

    def old_labels(self) -> None:
        for labels in (node["metadata"]["labels"] for node in self.nodes):
            if ZONE in labels and self.chance(0.4):
                labels[BETA_ZONE] = labels.pop(ZONE) if self.chance(0.5) else labels[ZONE]
        name = f"old-{self.seed}"
        mount(self.subject["spec"], self.bound_claim(name))
        for obj in self.support:
            if obj.get("metadata", {}).get("name") == f"pv-{name}":
                obj["spec"].pop("nodeAffinity", None)
                obj["metadata"]["labels"] = {self.pick(ZONE, BETA_ZONE): "__".join(self.some(ZONES))}

    def shared_host_name(self) -> None:
        self.nodes[0]["metadata"]["labels"][HOST] = self.nodes[1]["metadata"]["name"]
        if self.chance(0.5):
            del self.nodes[-1]["metadata"]["labels"][HOST]

    def named_nodes(self) -> None:
        names = [node["metadata"]["name"] for node in self.nodes] + ["gone"]
        terms = [
            {"matchFields": [{"key": "metadata.name", "operator": "In", "values": [name]} for name in self.some(names, most)]}
            for most in self.pick([1], [2], [1, 1, 1], [1, 2])
        ]
        affinity = self.subject["spec"].setdefault("affinity", {}).setdefault("nodeAffinity", {})
        affinity["requiredDuringSchedulingIgnoredDuringExecution"] = {"nodeSelectorTerms": terms}

    def inline_disks(self) -> None:
        for spec in self.some_pods():
            source = self.pick(
                {"awsElasticBlockStore": {"volumeID": self.pick("vol-0a", "vol-0b"), "readOnly": True}},
                {"gcePersistentDisk": {"pdName": "disk", "readOnly": self.chance(0.6)}},
            )
            spec.setdefault("volumes", []).append({"name": "inline"} | source)

    def capacity(self) -> None:
        name, driver = f"pool-{self.seed}", f"pool-{self.seed}.example.com"
        self.add(manifest("storage.k8s.io/v1", "CSIDriver", driver, spec={"storageCapacity": self.chance(0.85)}))
        self.storage_class(name, driver, "WaitForFirstConsumer")
        self.claim(name, name)
        mount(self.subject["spec"], name)
        for zone in self.some(ZONES):
            room = self.pick({"capacity": "5Gi"}, {"capacity": "1Ti"}, {"capacity": "1Ti", "maximumVolumeSize": "1Gi"})
            place = {"matchLabels": {ZONE: zone}}
            self.add(manifest("storage.k8s.io/v1", "CSIStorageCapacity", zone, storageClassName=name, nodeTopology=place, **room))

    def odd_claim(self) -> None:
        name = f"odd-{self.seed}"
        mount(self.subject["spec"], name)
        oddity = self.pick("volume missing", "lost", "selected", "reserved", "selector", "block")
        if oddity in ("volume missing", "lost"):
            claim = self.claim(name, "deleted")
            claim["spec"]["volumeName"] = "gone"
            claim["metadata"]["annotations"] = {"pv.kubernetes.io/bind-completed": "yes"}
            claim["status"] = {"phase": "Lost" if oddity == "lost" else "Bound"}
            return
        self.storage_class(name, self.pick(EBS, "kubernetes.io/no-provisioner"), "WaitForFirstConsumer")
        claim = self.claim(name, name)
        volumes = [self.volume(f"pv-{name}-{i}", name, ZONE, zone) for i, zone in enumerate(ZONES)]
        if oddity == "selected":
            claim["metadata"]["annotations"] = {"volume.kubernetes.io/selected-node": self.nodes[0]["metadata"]["name"]}
        elif oddity == "reserved":
            volumes[1]["spec"]["claimRef"] = {"namespace": "default", "name": name}
            volumes[2]["spec"]["claimRef"] = {"namespace": "default", "name": "another"}
        elif oddity == "selector":
            claim["spec"]["selector"] = {"matchLabels": {"tier": "fast"}}
            volumes[0]["metadata"]["labels"] = {"tier": "fast"}
        else:
            volumes[0]["spec"]["volumeMode"] = "Block"
            volumes[1]["spec"]["accessModes"] = ["ReadOnlyMany"]

    def two_budgets(self) -> None:
        for name, selector in (("by-version", {"matchLabels": {"version": "v1"}}), ("everything", {})):
            status = {"disruptionsAllowed": self.pick(0, 1, 2), "currentHealthy": 3, "desiredHealthy": 1, "expectedPods": 3}
            self.add(manifest("policy/v1", "PodDisruptionBudget", name, spec={"minAvailable": 1, "selector": selector}, status=status))

    def stateful_owner(self) -> None:
        labels = self.subject["metadata"]["labels"]
        template = {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "main", "image": "nginx"}]}}
        selector = {"matchExpressions": [{"key": "app", "operator": "In", "values": [labels["app"], "db"]}]}
        self.add(manifest("apps/v1", "StatefulSet", "owner", spec={"selector": selector, "template": template}))
        self.add(manifest("v1", "Service", "by-version", spec={"selector": {"version": "v1"}, "clusterIP": "None"}))
        self.subject["metadata"]["ownerReferences"] = [
            {"apiVersion": "apps/v1", "kind": "StatefulSet", "name": "owner", "uid": "owner", "controller": True}
        ]


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    setattr(record_decisions, "Case", RareCase)  # noqa: B010
    record_decisions.main()

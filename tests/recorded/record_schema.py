#!/usr/bin/env python3
"""Prints crates/api/src/schema/types.txt from the OpenAPI document of a real API server.

usage: record_schema.py > ../../crates/api/src/schema/types.txt
"""

from __future__ import annotations

from control_plane import ControlPlane, Obj

KINDS = {
    "core.v1": "Pod Node Namespace Service ReplicationController PersistentVolumeClaim PersistentVolume"
    " ResourceQuota LimitRange",
    "apps.v1": "Deployment ReplicaSet StatefulSet DaemonSet",
    "autoscaling.v1": "HorizontalPodAutoscaler",
    "autoscaling.v2": "HorizontalPodAutoscaler",
    "batch.v1": "Job CronJob",
    "storage.v1": "StorageClass CSINode CSIDriver CSIStorageCapacity",
    "scheduling.v1": "PriorityClass",
    "node.v1": "RuntimeClass",
    "policy.v1": "PodDisruptionBudget",
}
LEAVES = {"Quantity": "quantity", "IntOrString": "intstr", "Time": "time", "FieldsV1": "any"}


def short(name: str) -> str:
    """The two versions of autoscaling use the same names, so the older one's end in `V1`."""
    package, kind = name.rsplit(".", 1)
    return f"{kind}V1" if package.endswith("autoscaling.v1") else kind


def type_of(field: Obj, wanted: list[str]) -> str:
    """Spells a field's type, and adds the definitions that it refers to to `wanted`."""
    if "$ref" in field:
        name = field["$ref"].removeprefix("#/definitions/")
        if short(name) not in LEAVES and name not in wanted:
            wanted.append(name)
        return LEAVES.get(short(name), short(name))
    if field["type"] == "array":
        return "[]" + type_of(field["items"], wanted)
    if field["type"] == "object":
        return "{}" + type_of(field["additionalProperties"], wanted)
    return str(field["format"] if field["type"] == "integer" else field["type"])


def table(definitions: Obj) -> str:
    wanted = [f"io.k8s.api.{group}.{kind}" for group, kinds in KINDS.items() for kind in kinds.split()]
    types: dict[str, str] = {}
    for name in wanted:  # grows as it is walked
        lines = [short(name)]
        for key, field in sorted(definitions[name]["properties"].items()):
            words = [key, type_of(field, wanted)]
            words += ["required"] if key in definitions[name].get("required", []) else []
            words += filter(None, field.get("x-kubernetes-patch-strategy", "").split(","))
            words += [f"by={merge_key}"] if (merge_key := field.get("x-kubernetes-patch-merge-key")) else []
            lines.append(" " + " ".join(words))
        if short(name) in types:
            raise ValueError(f"two types are named {short(name)}")
        types[short(name)] = "\n".join(lines)
    return "\n".join(types[name] for name in sorted(types))


if __name__ == "__main__":
    with ControlPlane("ServiceAccount") as plane:
        print(table(plane.call("GET", "/openapi/v2")["definitions"]))

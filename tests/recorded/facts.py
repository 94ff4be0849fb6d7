"""Reduces the changes that a run saw to a timeline: for each fact, the seconds at which it took a new value."""

from __future__ import annotations

import json
import re
from collections import Counter
from datetime import datetime
from typing import NamedTuple

from control_plane import Obj

Timeline = dict[str, list[tuple[int, str]]]

FIELDS = {
    "Deployment": "spec.replicas status.replicas status.updatedReplicas status.readyReplicas status.availableReplicas",
    "StatefulSet": "spec.replicas status.replicas status.updatedReplicas status.readyReplicas",
    "HorizontalPodAutoscaler": "status.currentReplicas status.desiredReplicas status.currentMetrics",
    "Job": "spec.parallelism status.active status.ready status.terminating status.succeeded status.failed"
    " status.completedIndexes",
    "CronJob": "status.active status.lastScheduleTime",
    "PodDisruptionBudget": "status.expectedPods status.currentHealthy status.desiredHealthy status.disruptionsAllowed",
    "ResourceQuota": "status.used",
    "Node": "spec.taints",
}


class Change(NamedTuple):
    time: float  # since the start
    type: str
    object: Obj


def pod_state(pod: Obj) -> str:
    if "nodeName" not in pod["spec"]:
        return "Unscheduled"
    is_ready = any((each["type"], each["status"]) == ("Ready", "True") for each in pod["status"].get("conditions", []))
    state = "Ready" if is_ready else pod["status"]["phase"]
    return f"{'Terminating' if 'deletionTimestamp' in pod['metadata'] else state} on {pod['spec']['nodeName']}"


def spell(field: str, value: object) -> str:
    """Empty for a value that is absent or zero."""
    if not value:
        return ""
    if isinstance(value, list) and field in ("status.active", "spec.taints"):
        return " ".join(sorted(each.get("name") or f"{each['key']}:{each['effect']}" for each in value))
    return value if isinstance(value, str) else json.dumps(value, sort_keys=True, separators=(",", ":"))


def facts_of(obj: Obj) -> dict[str, str]:
    kind = obj["kind"]
    if kind == "Pod":
        return {f"pods {obj['metadata']['labels']['app']} {obj['spec']['containers'][0]['image']}": pod_state(obj)}
    if kind == "Event":
        about = obj["involvedObject"]
        text = f"{about['kind']}/{about['name']} event {obj['type']} {obj['reason']}: {obj['message']}"
        return {text: "seen"} if about["kind"] in FIELDS and about["kind"] != "Node" else {}
    if kind == "Step":
        return {f"step {obj['metadata']['name']}": obj["state"]}
    facts = {}
    for field in FIELDS[kind].split():
        part, key = field.split(".")
        facts[field] = spell(field, obj.get(part, {}).get(key))
    for each in obj.get("status", {}).get("conditions") or []:
        if kind != "Node":
            facts[each["type"]] = f"{each['status']} {each['reason']}: {each.get('message', '')}"
        elif each["type"] == "Ready":
            facts["Ready"] = each["status"]
    return {f"{kind}/{obj['metadata']['name']} {name}": value for name, value in facts.items() if value}


def masked(text: str, start: float) -> str:
    """Generated names lose their letters. A CronJob's times, and its Jobs' names, count from the start."""

    def minute(found: re.Match[str]) -> str:
        since = int(found[0]) - int(start // 60)
        return f"minute{since}" if 0 <= since < 60 else found[0]

    def second(found: re.Match[str]) -> str:
        return f"{datetime.fromisoformat(found[0]).timestamp() - start:.0f}s"

    text = re.sub(r"\d{4}-\d\d-\d\dT[\d:]{8}Z", second, re.sub(r"\b\d{8}\b", minute, text))
    return re.sub(r"-[bcdfghjklmnpqrstvwxz2456789]{5,10}\b", "-HASH", text)


def timeline(changes: list[Change], start: float, seconds: int) -> Timeline:
    """Looks once a second. `start` is a Unix time."""
    pending = sorted(changes, key=lambda change: change.time)[::-1]
    by_object: dict[str, dict[str, str]] = {}
    result: Timeline = {}
    for second in range(seconds + 1):
        if not pending or pending[-1].time > second:
            continue
        while pending and pending[-1].time <= second:
            _, change, obj = pending.pop()
            facts = {} if change == "DELETED" else facts_of(obj)
            by_object[obj["metadata"]["uid"]] = {masked(name, start): masked(facts[name], start) for name in facts}
        values: dict[str, Counter[str]] = {name: Counter() for name in result}
        for facts in by_object.values():
            for name, value in facts.items():
                values.setdefault(name, Counter())[value] += 1
        for name, counts in values.items():
            is_tally = name.startswith("pods ")
            value = ", ".join(f"{count} {each}" if is_tally else each for each, count in sorted(counts.items()))
            if name not in result or result[name][-1][1] != value:
                result.setdefault(name, []).append((second, value))
    return dict(sorted(result.items()))

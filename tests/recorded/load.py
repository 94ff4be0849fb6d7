"""What `sim load` asks of a workload, and how much of it falls to each pod and container."""

from __future__ import annotations

from fractions import Fraction

from amounts import quantity
from control_plane import Obj
from kubelet import Kubelet
from pod_life import lasting_containers


def workload_of(pod: Obj) -> tuple[str, str]:
    meta = pod["metadata"]
    owner = meta.get("ownerReferences", [meta])[0]["name"]
    return meta["namespace"], owner.removesuffix(f"-{meta.get('labels', {}).get('pod-template-hash')}")


def is_serving(pod: Obj) -> bool:
    is_ready = any((each["type"], each["status"]) == ("Ready", "True") for each in pod["status"]["conditions"])
    return is_ready and "deletionTimestamp" not in pod["metadata"]


def split(pod: Obj, resource: str, share: Fraction) -> dict[str, Fraction]:
    """A pod's share, up to its limit, goes to its containers in proportion to their requests."""
    containers = lasting_containers(pod)

    def amounts(part: str) -> list[Fraction]:
        return [quantity(each["resources"].get(part, {}).get(resource, "0")) for each in containers]

    if all(limits := amounts("limits")):
        share = min(share, sum(limits, Fraction()))
    weights = amounts("requests") if any(amounts("requests")) else [Fraction(1)] * len(containers)
    return {each["name"]: share * weight / sum(weights) for each, weight in zip(containers, weights, strict=True)}


class Load:
    def __init__(self, kubelet: Kubelet) -> None:
        self._kubelet = kubelet
        self._demands: dict[tuple[str, str], dict[str, Fraction]] = {}

    def set(self, namespace: str, workload: str, words: list[str]) -> None:
        """`words` are such as `cpu=2`, or the one word `none`."""
        key = (namespace, workload.rpartition("/")[2])
        if words == ["none"]:
            del self._demands[key]
        else:
            named = {name: quantity(amount) for name, amount in (word.split("=") for word in words)}
            self._demands[key] = self._demands.get(key, {}) | named

    def total(self, namespace: str, metric: str) -> Fraction | None:
        demands = (demand for (place, _), demand in list(self._demands.items()) if place == namespace)
        return next((demand[metric] for demand in demands if metric in demand), None)

    def shares(self, namespace: str | None) -> list[tuple[Obj, dict[str, Fraction]]]:
        """Each pod that has a sample, with its part of each of its workload's demands."""
        running = [
            pod
            for pod in list(self._kubelet.pods.values())
            if namespace in (None, pod["metadata"]["namespace"])
            and pod["status"]["phase"] == "Running"
            and self._kubelet.is_up(pod["spec"]["nodeName"])
        ]
        shares = []
        for workload, demand in list(self._demands.items()):
            pods = [pod for pod in running if workload_of(pod) == workload]
            serving = sum(map(is_serving, pods))
            for pod in pods:
                part = Fraction(1, serving) if is_serving(pod) else Fraction()
                shares.append((pod, {name: total * part for name, total in demand.items()}))
        return shares

"""The real kube-scheduler's own scheduling-algorithm time, with the API server kept idle and default sampling."""

import http.client
import re
import ssl
import time
from concurrent.futures import ThreadPoolExecutor

from control_plane import ControlPlane, Obj, free_port


def algorithm_metric(port: int) -> dict[str, float]:
    connection = http.client.HTTPSConnection("127.0.0.1", port, context=ssl._create_unverified_context())
    try:
        connection.request("GET", "/metrics")
        text = connection.getresponse().read().decode()
    except OSError:
        return {}
    found = re.findall(r"scheduler_scheduling_algorithm_duration_seconds_(sum|count) (\S+)", text)
    return {name: float(value) for name, value in found}


def algorithm_seconds(objects: list[Obj]) -> float:
    pods = sum(each["spec"].get("replicas", 1) for each in objects if each["kind"] != "Node")
    with ControlPlane("ServiceAccount,TaintNodesByCondition") as plane, ThreadPoolExecutor(4) as pool:
        list(pool.map(plane.create, objects))
        plane.start_controllers("deployment,replicaset,statefulset")
        while len(plane.items("/api/v1/pods")) < pods:
            time.sleep(1)
        port = free_port()
        time.sleep(5)
        # Binding is asynchronous. Throttling it leaves the cores to the scheduling algorithm.
        throttled = {"clientConnection": {"kubeconfig": plane.kubeconfig, "qps": 1, "burst": 60}}
        plane.start_scheduler(throttled, f"--secure-port={port}", "--bind-address=127.0.0.1", "--authorization-always-allow-paths=/metrics")
        for _ in range(1800):
            if (metric := algorithm_metric(port)).get("count", 0) >= pods:
                return metric["sum"]
            time.sleep(1)
    raise TimeoutError("kube-scheduler did not finish")

"""A stand-in on loopback for the resource, custom and external metrics APIs. It serves what `load.py` works out."""

from __future__ import annotations

import json
import ssl
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

from control_plane import ControlPlane, Obj, timestamp
from load import Load, split

WINDOW_SECONDS = 15  # the resolution in metrics-server's own manifests
RESOURCES = ("cpu", "memory")
APIS = {
    "metrics.k8s.io/v1beta1": {"pods": "PodMetrics", "nodes": "NodeMetrics"},
    "custom.metrics.k8s.io/v1beta2": {"pods/any": "MetricValueList"},
    "external.metrics.k8s.io/v1beta1": {"any": "ExternalMetricValueList"},
}


def spell(name: str, amount: Fraction) -> str:
    """In the units that the real servers use."""
    if name == "memory":
        return f"{int(amount / 1024)}Ki"
    return f"{int(amount * 10**9)}n" if name == "cpu" else f"{int(amount * 1000)}m"


def sample(**fields: object) -> Obj:
    return {"timestamp": timestamp(time.time()), **fields}


def pod_metrics(pod: Obj, share: dict[str, Fraction]) -> Obj:
    uses = {name: split(pod, name, share.get(name, Fraction())) for name in RESOURCES}
    containers = [
        {"name": container, "usage": {name: spell(name, uses[name][container]) for name in RESOURCES}}
        for container in uses["cpu"]
    ]
    meta = {key: pod["metadata"].get(key) for key in ("namespace", "name", "labels")}
    return sample(metadata=meta, window=f"{WINDOW_SECONDS}s", containers=containers)


def node_metrics(load: Load) -> list[Obj]:
    uses: dict[str, dict[str, Fraction]] = {}
    for pod, share in load.shares(None):
        use = uses.setdefault(pod["spec"]["nodeName"], dict.fromkeys(RESOURCES, Fraction()))
        for name in RESOURCES:
            use[name] += sum(split(pod, name, share.get(name, Fraction())).values())
    return [
        sample(metadata={"name": node}, window=f"{WINDOW_SECONDS}s", usage={name: spell(name, use[name]) for name in use})
        for node, use in sorted(uses.items())
    ]


def answer(load: Load, url: str) -> Obj | None:
    parts = urlsplit(url)
    words = unquote(parts.path).split("/")[2:]
    api, terms = "/".join(words[:2]), parse_qs(parts.query).get("labelSelector", [""])[0]
    selector = dict(term.split("=") for term in terms.split(",") if term)

    def selected(namespace: str | None) -> list[tuple[Obj, dict[str, Fraction]]]:
        return [(pod, share) for pod, share in load.shares(namespace) if selector.items() <= pod["metadata"]["labels"].items()]

    def listing(kind: str, items: list[Obj]) -> Obj:
        return {"apiVersion": api, "kind": kind, "metadata": {}, "items": items}

    def custom(name: str, metric: str, amount: Fraction) -> Obj:
        return sample(describedObject={"name": name}, metric={"name": metric}, value=spell(metric, amount))

    match words:
        case [_, _] if api in APIS:
            resources = [
                {"name": name, "singularName": "", "kind": kind, "namespaced": name != "nodes", "verbs": ["get"]}
                for name, kind in APIS[api].items()
            ]
            return {"apiVersion": "v1", "kind": "APIResourceList", "groupVersion": api, "resources": resources}
        case ["metrics.k8s.io", _, "nodes"]:
            return listing("NodeMetricsList", node_metrics(load))
        case ["metrics.k8s.io", _, "pods"]:
            return listing("PodMetricsList", [pod_metrics(*each) for each in selected(None)])
        case ["metrics.k8s.io", _, "namespaces", namespace, "pods"]:
            return listing("PodMetricsList", [pod_metrics(*each) for each in selected(namespace)])
        case ["custom.metrics.k8s.io", _, "namespaces", namespace, "pods", "*", metric]:
            shares = [(pod["metadata"]["name"], share) for pod, share in selected(namespace) if metric in share]
            return listing("MetricValueList", [custom(name, metric, share[metric]) for name, share in shares])
        case ["custom.metrics.k8s.io", _, "namespaces", namespace, _, name, metric]:
            total = load.total(namespace, metric)
            return listing("MetricValueList", [] if total is None else [custom(name, metric, total)])
        case ["external.metrics.k8s.io", _, "namespaces", namespace, metric]:
            total = load.total(namespace, metric)
            items = [] if total is None else [sample(metricName=metric, value=spell(metric, total))]
            return listing("ExternalMetricValueList", items)
    return None


def register(plane: ControlPlane, port: int) -> None:
    """Points the API server at the port, and waits until it has found every API there."""
    service = {"namespace": "kube-system", "name": "metrics"}
    spec = {"type": "ExternalName", "externalName": "127.0.0.1"}
    plane.create({"apiVersion": "v1", "kind": "Service", "metadata": service, "spec": spec})
    for api in APIS:
        group, version = api.split("/")
        plane.create({
            "apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService", "metadata": {"name": f"{version}.{group}"},
            "spec": {
                "group": group, "version": version, "service": service | {"port": port},
                "insecureSkipTLSVerify": True, "groupPriorityMinimum": 100, "versionPriority": 100,
            },
        })  # fmt: skip
    wait = ["kubectl", "wait", "--for=condition=Available", "apiservices", "--all", "--timeout=2m"]
    subprocess.run(wait, env=plane.env, check=True, capture_output=True)


@contextmanager
def serving_metrics(plane: ControlPlane, load: Load) -> Iterator[None]:
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            found = answer(load, self.path)
            body = json.dumps(found or {}).encode()
            self.send_response_only(200 if found else 404)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(plane.dir / "certs/apiserver.crt", plane.dir / "certs/apiserver.key")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            register(plane, server.server_port)
            yield
        finally:
            server.shutdown()

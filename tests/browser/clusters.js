// Clusters of any size, for the tests of large boards and for the page's benchmark. The same size gives the same text.
import { createHash } from "node:crypto";

export const ZONES = ["us-east-1a", "us-east-1b", "us-east-1c"];
const NAMESPACES = ["shop", "payments", "search", "platform", "data"];
const APPS = ["web", "api", "worker", "cache", "gateway", "indexer", "ledger", "mailer"];
const CREATED = "2026-03-01T08:00:00Z";

const range = (count) => Array.from({ length: count }, (_, index) => index);
const hash = (seed) => createHash("sha256").update(seed).digest("hex");
const uid = (seed) => hash(seed).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
const indented = (text, columns) => text.replace(/\n(?=.)/g, `\n${" ".repeat(columns)}`);

export const nodeName = (index) => `node-${String(index).padStart(4, "0")}`;

/** Workloads of 5 to 125 replicas that have `pods` in all. Every fourth spreads over the zones. */
function workloads(pods) {
  const all = [];
  for (let left = pods, index = 0; left > 0; index++) {
    const replicas = Math.min(left, [40, 12, 125, 5, 28, 60, 9][index % 7]);
    const name = `${APPS[index % APPS.length]}-${Math.floor(index / APPS.length)}`;
    all.push({ name, namespace: NAMESPACES[index % NAMESPACES.length], replicas, cpu: 100 * (1 + (index % 6)), spreads: index % 4 === 0 });
    left -= replicas;
  }
  return all;
}

const identity = (seed) => (seed ? `\n  creationTimestamp: "${CREATED}"\n  resourceVersion: "${parseInt(hash(seed).slice(0, 6), 16)}"\n  uid: ${uid(seed)}` : "");

const owner = (kind, name, seed) => `
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ${kind}
    name: ${name}
    uid: ${uid(seed)}`;

const node = (index, isDumped) => `apiVersion: v1
kind: Node
metadata:
  name: ${nodeName(index)}${identity(isDumped && nodeName(index))}
  labels:
    kubernetes.io/hostname: ${nodeName(index)}
    topology.kubernetes.io/zone: ${ZONES[index % ZONES.length]}
status:
  allocatable:
    cpu: "16"
    memory: 64Gi
    pods: "110"
`;

const spread = (name) => `topologySpreadConstraints:
- maxSkew: 1
  topologyKey: topology.kubernetes.io/zone
  whenUnsatisfiable: DoNotSchedule
  labelSelector:
    matchLabels:
      app: ${name}
`;

const podSpec = ({ name, cpu, spreads }) => `${spreads ? spread(name) : ""}containers:
- name: app
  image: registry.example.com/${name}:1.4.2
  ports:
  - containerPort: 8080
    protocol: TCP
  resources:
    requests:
      cpu: ${cpu}m
      memory: ${cpu * 3}Mi
`;

/** A Deployment or a ReplicaSet. Its last line is its `replicas`. */
const controller = (kind, workload, { name = workload.name, labels = `app: ${workload.name}`, more = "" } = {}) => `apiVersion: apps/v1
kind: ${kind}
metadata:
  name: ${name}
  namespace: ${workload.namespace}${more}
  labels: {${labels}}
spec:
  selector:
    matchLabels: {${labels}}
  template:
    metadata:
      labels: {${labels}}
    spec:
      ${indented(podSpec(workload), 6)}  replicas: ${workload.replicas}
`;

/** Nodes and Deployments, as someone would write them. */
export function manifests(nodes, pods) {
  return [...range(nodes).map((index) => node(index, false)), ...workloads(pods).map((each) => controller("Deployment", each))].join("---\n");
}

const pod = (workload, set, name, on) => `apiVersion: v1
kind: Pod
metadata:
  generateName: ${set.name}-
  name: ${name}
  namespace: ${workload.namespace}${identity(name)}${owner("ReplicaSet", set.name, set.name)}
  labels: {${set.labels}}
spec:
  nodeName: ${on}
  tolerations:
${["not-ready", "unreachable"].map((key) => `  - {effect: NoExecute, key: node.kubernetes.io/${key}, operator: Exists, tolerationSeconds: 300}`).join("\n")}
  ${indented(podSpec(workload), 2)}status:
  phase: Running
  startTime: "${CREATED}"
  conditions:
${["Ready", "PodScheduled"].map((type) => `  - lastTransitionTime: "${CREATED}"\n    status: "True"\n    type: ${type}\n`).join("")}`;

/** A replica's suffix, and any node of the zone whose turn it is, so that the nodes fill unevenly and the spread rules hold. */
function seat(set, replica, nodes) {
  const luck = hash(`${set}/${replica}`);
  const on = (parseInt(luck.slice(0, 8), 16) % Math.floor(nodes / ZONES.length)) * ZONES.length + (replica % ZONES.length);
  return { suffix: `${luck.slice(0, 2)}${replica.toString(36).padStart(3, "x")}`, on };
}

/** One List, as `kubectl get nodes,deployments,replicasets,pods -A -o yaml` prints it, with only what bears on placement. */
export function dump(nodes, pods) {
  const items = range(nodes).map((index) => node(index, true));
  for (const workload of workloads(pods)) {
    const template = hash(workload.name).slice(0, 9);
    const set = { name: `${workload.name}-${template}`, labels: `app: ${workload.name}, pod-template-hash: "${template}"` };
    items.push(controller("Deployment", workload, { more: identity(workload.name) }));
    items.push(controller("ReplicaSet", workload, { ...set, more: identity(set.name) + owner("Deployment", workload.name, workload.name) }));
    for (const replica of range(workload.replicas)) {
      const { suffix, on } = seat(set.name, replica, nodes);
      items.push(pod(workload, set, `${set.name}-${suffix}`, nodeName(on)));
    }
  }
  return `apiVersion: v1\nitems:\n${items.map((item) => `- ${indented(item, 2)}`).join("")}kind: List\nmetadata:\n  resourceVersion: ""\n`;
}

const TOKEN_PATH = "/var/run/secrets/kubernetes.io/serviceaccount";

/** A value's field set, as `managedFields` has it. */
function fieldSet(value) {
  const entries = Array.isArray(value)
    ? value.filter((item) => item.name ?? item.type ?? item.ip).map((item) => [`k:${JSON.stringify({ name: item.name, type: item.type, ip: item.ip })}`, item])
    : Object.entries(typeof value === "object" ? (value ?? {}) : {}).map(([key, inner]) => [`f:${key}`, inner]);
  return Object.fromEntries(entries.length > 0 ? [[".", {}], ...entries.map(([key, inner]) => [key, fieldSet(inner)])] : []);
}

const managedBy = (manager, fields) => ({ apiVersion: "v1", fieldsType: "FieldsV1", fieldsV1: fieldSet(fields), manager, operation: "Update", time: CREATED });

function dumped(apiVersion, kind, metadata, rest, managedFields = [managedBy("kube-controller-manager", { spec: rest.spec })]) {
  const resourceVersion = `${parseInt(hash(metadata.name).slice(0, 6), 16)}`;
  return { apiVersion, kind, metadata: { creationTimestamp: CREATED, ...metadata, managedFields, resourceVersion, uid: uid(metadata.name) }, ...rest };
}

const ownedBy = (kind, name) => [{ apiVersion: "apps/v1", blockOwnerDeletion: true, controller: true, kind, name, uid: uid(name) }];

function realNode(index) {
  const [name, room] = [nodeName(index), { cpu: "16", "ephemeral-storage": "80Gi", memory: "64Gi", pods: "110" }];
  const labels = { "kubernetes.io/hostname": name, "kubernetes.io/os": "linux", "topology.kubernetes.io/zone": ZONES[index % ZONES.length] };
  const images = range(30).map((at) => ({ names: [`registry.example.com/image-${index + at}@sha256:${hash(`${index + at}`)}`], sizeBytes: 9e7 + at }));
  const conditions = [{ lastHeartbeatTime: CREATED, lastTransitionTime: CREATED, reason: "KubeletReady", status: "True", type: "Ready" }];
  return dumped("v1", "Node", { labels, name }, { spec: { podCIDR: "10.0.0.0/24" }, status: { allocatable: room, capacity: room, conditions, images } });
}

function realSpec({ name, cpu, spreads }) {
  const probe = (path) => ({ httpGet: { path, port: 8080, scheme: "HTTP" }, periodSeconds: 10, timeoutSeconds: 1 });
  const app = {
    env: [
      ...range(12).map((at) => ({ name: `SETTING_${at}`, value: `${name}-value-${at}` })),
      ...range(3).map((at) => ({ name: `SECRET_${at}`, valueFrom: { secretKeyRef: { key: `key-${at}`, name } } })),
    ],
    image: `registry.example.com/${name}:1.4.2`,
    imagePullPolicy: "IfNotPresent",
    livenessProbe: probe("/healthz"),
    name: "app",
    ports: [{ containerPort: 8080, name: "http", protocol: "TCP" }],
    readinessProbe: probe("/ready"),
    resources: { limits: { memory: `${cpu * 3}Mi` }, requests: { cpu: `${cpu}m`, memory: `${cpu * 3}Mi` } },
    securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } },
    volumeMounts: [{ mountPath: "/tmp", name: "tmp" }],
  };
  const rule = { labelSelector: { matchLabels: { app: name } }, maxSkew: 1, topologyKey: "topology.kubernetes.io/zone", whenUnsatisfiable: "DoNotSchedule" };
  const spec = { containers: [app], dnsPolicy: "ClusterFirst", restartPolicy: "Always", schedulerName: "default-scheduler" };
  return { ...spec, ...(spreads && { topologySpreadConstraints: [rule] }), volumes: [{ emptyDir: {}, name: "tmp" }] };
}

/** It has its own name, uid, node, addresses, times, container id and token volume, as a real one does. */
function realPod(set, name, on, serial) {
  const { metadata, spec: template } = set.spec.template;
  const [[app], token, ip] = [template.containers, `kube-api-access-${hash(name).slice(0, 5)}`, `10.${serial >> 16}.${(serial >> 8) & 255}.${serial & 255}`];
  const at = new Date(Date.parse(CREATED) - 1000 * serial).toISOString().replace(".000", "");
  const sources = [
    { serviceAccountToken: { expirationSeconds: 3607, path: "token" } },
    { configMap: { items: [{ key: "ca.crt", path: "ca.crt" }], name: "kube-root-ca.crt" } },
    { downwardAPI: { items: [{ fieldRef: { apiVersion: "v1", fieldPath: "metadata.namespace" }, path: "namespace" }] } },
  ];
  const volumeMounts = [...app.volumeMounts, { mountPath: TOKEN_PATH, name: token, readOnly: true }];
  const spec = {
    ...template,
    containers: [{ ...app, volumeMounts }],
    nodeName: nodeName(on),
    priority: 0,
    tolerations: ["not-ready", "unreachable"].map((key) => ({ effect: "NoExecute", key: `node.kubernetes.io/${key}`, operator: "Exists", tolerationSeconds: 300 })),
    volumes: [...template.volumes, { name: token, projected: { defaultMode: 420, sources } }],
  };
  const running = { containerID: `containerd://${hash(name)}`, image: app.image, imageID: `sha256:${hash(app.image)}`, name: app.name, ready: true };
  const status = {
    conditions: ["Initialized", "Ready", "ContainersReady", "PodScheduled"].map((type) => ({ lastProbeTime: null, lastTransitionTime: at, status: "True", type })),
    containerStatuses: [{ ...running, restartCount: 0, started: true, state: { running: { startedAt: at } }, volumeMounts }],
    hostIP: `172.16.${on >> 8}.${on & 255}`,
    phase: "Running",
    podIP: ip,
    podIPs: [{ ip }],
    qosClass: "Burstable",
    startTime: at,
  };
  const { name: setName, namespace } = set.metadata;
  const own = { creationTimestamp: at, generateName: `${setName}-`, ...metadata, name, namespace, ownerReferences: ownedBy("ReplicaSet", setName) };
  return dumped("v1", "Pod", own, { spec, status }, [managedBy("kube-controller-manager", { metadata, spec: template }), managedBy("kubelet", { status })]);
}

/** A map as block YAML, laid out as kubectl does. */
function block(map, margin = "") {
  const isNested = (value) => typeof value === "object" && Object.keys(value ?? {}).length > 0;
  const scalar = (value) => (typeof value === "string" && /^[a-z/]/i.test(value) && value !== "True" ? value : JSON.stringify(value));
  const item = (value) => `${margin}- ${isNested(value) ? block(value, `${margin}  `).trimStart() : `${scalar(value)}\n`}`;
  const below = (value) => (Array.isArray(value) ? value.map(item).join("") : block(value, `${margin}  `));
  const entry = ([key, value]) => `${margin}${key}:${isNested(value) ? `\n${below(value)}` : ` ${scalar(value)}\n`}`;
  return Object.entries(map).map(entry).join("");
}

/** The cluster of {@link dump}, with pods of the real size and their `managedFields`. `format` is `yaml` or `json`. */
export function realisticDump(nodes, pods, format) {
  const items = range(nodes).map(realNode);
  for (const workload of workloads(pods)) {
    const { name, namespace, replicas } = workload;
    const specOf = (labels) => ({ replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: realSpec(workload) } });
    const labels = { app: name, "pod-template-hash": `b${hash(name).slice(0, 9)}` };
    const metadata = { labels, name: `${name}-${labels["pod-template-hash"]}`, namespace, ownerReferences: ownedBy("Deployment", name) };
    const set = dumped("apps/v1", "ReplicaSet", metadata, { spec: specOf(labels) });
    items.push(dumped("apps/v1", "Deployment", { name, namespace }, { spec: specOf({ app: name }) }), set);
    for (const replica of range(replicas)) {
      const { suffix, on } = seat(metadata.name, replica, nodes);
      items.push(realPod(set, `${metadata.name}-${suffix}`, on, items.length));
    }
  }
  const list = { apiVersion: "v1", items, kind: "List", metadata: { resourceVersion: "" } };
  return format === "json" ? `${JSON.stringify(list, null, 4)}\n` : block(list);
}

/** A scenario that deploys a chart of this many templates, five for each component. Its values begin with a replica count. */
export function chart(templates) {
  const files = {
    "Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
    "values.yaml": "replicas: 1\n",
    "templates/_helpers.tpl": `{{- define "shop.metadata" -}}
name: {{ printf "%s-%s" .root.Release.Name .name | trunc 63 | trimSuffix "-" }}
labels:
  app: {{ .name }}
  helm.sh/chart: {{ printf "%s-%s" .root.Chart.Name .root.Chart.Version | replace "+" "_" }}
  app.kubernetes.io/managed-by: {{ .root.Release.Service }}
{{- end }}
`,
  };
  for (let index = 0; index < templates / 5; index++) {
    const name = `part${index}`;
    const settings = Array.from({ length: 20 }, (_, at) => `    # What setting ${at} does.\n    SETTING_${at}: value-${at}\n`).join("");
    files["values.yaml"] += `${name}:\n  image: example/${name}:1\n  resources: {requests: {cpu: 50m, memory: 64Mi}}\n  settings:\n${settings}`;
    const add = (apiVersion, kind, body) => {
      const metadata = `{{- include "shop.metadata" (dict "root" . "name" "${name}") | nindent 2 }}`;
      files[`templates/${name}/${kind}.yaml`] = `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  ${metadata}\n${body}\n`;
    };
    add("v1", "ServiceAccount", "automountServiceAccountToken: false");
    add("v1", "ConfigMap", `data:\n  {{- range $key, $value := .Values.${name}.settings }}\n  {{ $key }}: {{ $value | quote }}\n  {{- end }}`);
    add("v1", "Service", `spec:\n  selector: {app: ${name}}\n  ports: [{name: http, port: 80}]`);
    add("policy/v1", "PodDisruptionBudget", `spec:\n  maxUnavailable: 1\n  selector: {matchLabels: {app: ${name}}}`);
    add(
      "apps/v1",
      "Deployment",
      `spec:
  replicas: {{ .Values.replicas }}
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata:
      labels: {app: ${name}}
      annotations:
        checksum/config: {{ include (print $.Template.BasePath "/${name}/ConfigMap.yaml") . | sha256sum }}
    spec:
      containers:
      - name: main
        image: {{ .Values.${name}.image | quote }}
        resources:
          {{- toYaml .Values.${name}.resources | nindent 10 }}`,
    );
  }
  return JSON.stringify({ apiVersion: "skewlab/v1", kind: "Scenario", spec: { deploy: { paths: ["."] }, files } });
}

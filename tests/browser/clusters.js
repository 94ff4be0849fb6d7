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

/** One List, as `kubectl get nodes,deployments,replicasets,pods -A -o yaml` prints it. */
export function dump(nodes, pods) {
  const items = range(nodes).map((index) => node(index, true));
  for (const workload of workloads(pods)) {
    const template = hash(workload.name).slice(0, 9);
    const set = { name: `${workload.name}-${template}`, labels: `app: ${workload.name}, pod-template-hash: "${template}"` };
    items.push(controller("Deployment", workload, { more: identity(workload.name) }));
    items.push(controller("ReplicaSet", workload, { ...set, more: identity(set.name) + owner("Deployment", workload.name, workload.name) }));
    for (const replica of range(workload.replicas)) {
      const luck = hash(`${set.name}/${replica}`);
      // Any node of the zone whose turn it is, so that the nodes fill unevenly and the spread rules hold.
      const on = (parseInt(luck.slice(0, 8), 16) % Math.floor(nodes / ZONES.length)) * ZONES.length + (replica % ZONES.length);
      items.push(pod(workload, set, `${set.name}-${luck.slice(0, 2)}${replica.toString(36).padStart(3, "x")}`, nodeName(on)));
    }
  }
  return `apiVersion: v1\nitems:\n${items.map((item) => `- ${indented(item, 2)}`).join("")}kind: List\nmetadata:\n  resourceVersion: ""\n`;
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

//! Describes nodes.

use serde_json::Value;
use skewlab_api::{
    CPU, EPHEMERAL_STORAGE, MEMORY, Node, PODS, Pod, ResourceList, add_resources, amount_of, duration::age, json::Json,
    sorting::Sort,
};
use skewlab_sim::Cluster;

use super::page::{Page, date};
use crate::{json::join, kubectl::print::node_roles};

const SYSTEM_INFO: [(&str, &str); 10] = [
    ("Machine ID", "machineID"),
    ("System UUID", "systemUUID"),
    ("Boot ID", "bootID"),
    ("Kernel Version", "kernelVersion"),
    ("OS Image", "osImage"),
    ("Operating System", "operatingSystem"),
    ("Architecture", "architecture"),
    ("Container Runtime Version", "containerRuntimeVersion"),
    ("Kubelet Version", "kubeletVersion"),
    ("Kube-Proxy Version", "kubeProxyVersion"),
];

impl Page {
    /// Leases are not modelled, so their lines are left out.
    pub fn node(&mut self, node: &Node, json: &Value, cluster: &Cluster) {
        let status = &json["status"];
        self.name(&node.metadata);
        self.field("Roles", node_roles(node));
        self.labels_and_annotations(json);
        self.created(json);
        let mut taints: Vec<_> = node.spec.taints.iter().collect();
        taints.order_by_key(|taint| (taint.effect.to_string(), &taint.key));
        self.list("Taints", taints);
        self.field("Unschedulable", node.spec.unschedulable);
        if !node.status.conditions.is_empty() {
            self.line("Conditions:");
            self.headers("  ", "Type\tStatus\tLastHeartbeatTime\tLastTransitionTime\tReason\tMessage");
        }
        for condition in status["conditions"].items() {
            let [kind, holds, reason, message] = ["type", "status", "reason", "message"].map(|f| condition[f].text());
            let [heard, changed] = ["lastHeartbeatTime", "lastTransitionTime"].map(|field| date(&condition[field]));
            self.line(format!("  {kind} \t{holds} \t{heard} \t{changed} \t{reason} \t{message}"));
        }
        self.line("Addresses:");
        for address in status["addresses"].items() {
            self.field(&format!("  {}", address["type"].text()), address["address"].text());
        }
        self.amounts("", "Capacity", &status["capacity"]);
        self.amounts("", "Allocatable", &status["allocatable"]);
        self.line("System Info:");
        for (label, field) in SYSTEM_INFO {
            self.field(&format!("  {label}"), status["nodeInfo"][field].text());
        }
        self.optional("PodCIDR", &json["spec"]["podCIDR"]);
        self.optional("PodCIDRs", &join(json["spec"]["podCIDRs"].items().iter().map(Json::text), ",").into());
        self.optional("ProviderID", &json["spec"]["providerID"]);
        self.allocation(node, cluster);
    }

    fn allocation(&mut self, node: &Node, cluster: &Cluster) {
        let room = &node.status.allocatable;
        let mut pods: Vec<&Pod> = cluster.store().pods_on(&node.metadata.name).map(|pod| &**pod).collect();
        pods.retain(|pod| pod.node.is_some() && !pod.is_finished());
        pods.order_by_key(|pod| pod.metadata.key());
        let shares = |lists: [&ResourceList; 2], name: &str| {
            let share = |list| {
                let (amount, whole) = (amount_of(list, name), amount_of(room, name).milli());
                let percent = if whole == 0 { 0.0 } else { amount.milli() as f64 / whole as f64 * 100.0 };
                format!("{amount} ({}%)", percent as i64)
            };
            lists.map(share).join("\t")
        };
        self.field("Non-terminated Pods", format!("({} in total)", pods.len()));
        self.headers("  ", "Namespace\tName\t\tCPU Requests\tCPU Limits\tMemory Requests\tMemory Limits\tAge");
        let (mut all_requests, mut all_limits) = (ResourceList::new(), ResourceList::new());
        for pod in pods {
            let (requests, limits, meta) = (pod.spec.requests(), pod.spec.limits(), &pod.metadata);
            let [cpu, memory] = [CPU, MEMORY].map(|name| shares([&requests, &limits], name));
            let age = age(cluster.now().since(meta.created()));
            self.line(format!("  {}\t{}\t\t{cpu}\t{memory}\t{age}", meta.namespace, meta.name));
            add_resources(&mut all_requests, &requests);
            add_resources(&mut all_limits, &limits);
        }
        self.line("Allocated resources:\n  (Total limits may be over 100 percent, i.e., overcommitted.)");
        self.headers("  ", "Resource\tRequests\tLimits");
        let names = || room.keys().map(|name| name.as_str());
        let huge_pages = names().filter(|name| name.starts_with("hugepages-"));
        let standard: Vec<_> = [CPU, MEMORY, EPHEMERAL_STORAGE].into_iter().chain(huge_pages).collect();
        for name in &standard {
            self.line(format!("  {name}\t{}", shares([&all_requests, &all_limits], name)));
        }
        for name in names().filter(|name| !standard.contains(name) && *name != PODS) {
            self.line(format!("  {name}\t{}\t{}", amount_of(&all_requests, name), amount_of(&all_limits, name)));
        }
    }
}

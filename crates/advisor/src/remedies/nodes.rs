//! Changes to a node that is there.

use serde_json::json;
use skewlab_api::{FieldPath, Key, Kind, Node, ObjectId, Str, Taint, is_zone_key, keys};
use skewlab_commands::quote;
use skewlab_phrase::{Arg, phrase};

use super::{Edit, MOST_NAMED, Remedy};

fn id(name: &Str) -> ObjectId {
    ObjectId { kind: Kind::Node, key: Key::global(name.clone()) }
}

fn label(node: &Str, key: &str, value: &str) -> Edit {
    let set = Edit::Set(id(node), FieldPath::from("metadata.labels").field(key), json!(value));
    let command = format!("kubectl label node {} {} --overwrite", quote(node), quote(&format!("{key}={value}")));
    Edit::Either(vec![set], vec![command])
}

/// Not for a label that states a fact about the machine, which relabelling would only falsify.
pub(crate) fn label_node(node: &Str, key: &str, value: &str) -> Option<Remedy> {
    let domain = key.split_once('/').map_or("", |(domain, _)| domain);
    let is_reserved =
        ["kubernetes.io", "amazonaws.com", "k8s.aws", "karpenter.sh"].iter().any(|it| domain.ends_with(it));
    let is_fact = is_zone_key(key) || (is_reserved && !domain.starts_with("node-role."));
    let title = phrase!("fix-label-node", node = node, label = format!("{key}={value}"));
    (!is_fact).then(|| Remedy::new(title, phrase!("cost-label"), vec![label(node, key, value)]))
}

/// Gives nodes the host name label that a kubelet would.
pub(crate) fn label_hosts(nodes: &[Str]) -> Option<Remedy> {
    (nodes.len() <= MOST_NAMED).then(|| {
        let title = phrase!("fix-label-node", node = Arg::list(nodes), label = keys::HOSTNAME);
        Remedy::new(title, phrase!("cost-none"), nodes.iter().map(|node| label(node, keys::HOSTNAME, node)).collect())
    })
}

fn without_taint(node: &Node, key: &str) -> Option<Edit> {
    let index = node.spec.taints.iter().position(|taint| taint.key == key)?;
    Some(Edit::Remove(id(&node.metadata.name), FieldPath::from("spec.taints").index(index)))
}

pub(crate) fn uncordon(node: &Node) -> Remedy {
    let name = &node.metadata.name;
    let edits = vec![Edit::Remove(id(name), "spec.unschedulable".into())];
    let edit = Edit::Either(edits, vec![format!("kubectl uncordon {}", quote(name))]);
    Remedy::new(phrase!("fix-uncordon", node = name), phrase!("cost-uncordon"), vec![edit])
}

pub(crate) fn untaint(node: &Node, taint: &Taint) -> Remedy {
    let name = &node.metadata.name;
    let command = format!("kubectl taint node {} {}", quote(name), quote(&format!("{}:{}-", taint.key, taint.effect)));
    let edit = Edit::Either(without_taint(node, &taint.key).into_iter().collect(), vec![command]);
    Remedy::new(phrase!("fix-untaint", node = name, taint = taint), phrase!("cost-untaint"), vec![edit])
}

pub(crate) fn recover(node: &Node) -> Remedy {
    let name = &node.metadata.name;
    let step = Edit::Command(format!("sim recover {}", quote(name)));
    Remedy::new(phrase!("fix-recover", node = name), phrase!("cost-recover"), vec![step])
}

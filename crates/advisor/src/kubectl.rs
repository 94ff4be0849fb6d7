//! How the commands that the advisor writes name their objects.

use skewlab_api::{Key, ObjectId};
use skewlab_commands::quote;

pub fn restart_command(workload: &ObjectId) -> String {
    format!("kubectl rollout restart {}", target(workload))
}

pub(crate) fn scale_command(workload: &ObjectId, replicas: usize) -> String {
    format!("kubectl scale {} --replicas={replicas}", target(workload))
}

/// `deployment web -n shop`
pub(crate) fn target(id: &ObjectId) -> String {
    named(&id.kind.name().to_lowercase(), &id.key)
}

/// `pvc data-db-0 -n shop`
pub(crate) fn named(kind: &str, key: &Key) -> String {
    format!("{kind} {}{}", quote(&key.name), in_namespace(&key.namespace))
}

pub(crate) fn in_namespace(namespace: &str) -> String {
    if matches!(namespace, "" | "default") { String::new() } else { format!(" -n {}", quote(namespace)) }
}

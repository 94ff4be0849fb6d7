//! NodePorts: two pods cannot hold the same port of a node.

use skewlab_api::Resource;

use crate::{Objections, Reason, needs::HostPort, node_state::NodeState};

fn collide(a: &HostPort, b: &HostPort) -> bool {
    (a.port, a.protocol) == (b.port, b.protocol) && (a.ip.is_none() || b.ip.is_none() || a.ip == b.ip)
}

/// Follows `fitsPorts`.
pub(crate) fn check(wanted: &[HostPort], node: &NodeState, objections: &mut impl Objections) {
    for port in wanted.iter().filter(|port| node.ports.iter().any(|held| collide(port, held))) {
        objections.add(|| {
            let holder = node.residents.iter().find(|each| each.needs.ports.iter().any(|held| collide(port, held)));
            let by = holder.map(|each| each.pod.key()).unwrap_or_default();
            Reason::PortInUse { port: port.port, protocol: port.protocol, by }
        });
    }
}

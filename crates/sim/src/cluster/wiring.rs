//! The one list of everything that acts in a cluster.

use std::sync::LazyLock;

use super::pod_limit;
use crate::{
    cloud,
    controllers::{
        claims, cron_job, daemon_set, deployment, ephemeral, garbage, job, namespaces, node_lifecycle, owners, pod_gc,
        refused, relay, replica_set, stateful_set, strays, taint_eviction, volumes,
    },
    kubelet,
    scalers::{autoscaler, hpa, karpenter},
    scheduling,
    server::{admission, budget},
    world::{Hook, Hooks},
};

/// On a change they are asked in this order, and their tasks then run in it. Swapping two rows can therefore change
/// what a shared link shows. A new row may stand anywhere: it leaves the others' order as it is.
const CONTROLLERS: &[&[Hook]] = &[
    owners::HOOKS,
    garbage::HOOKS,
    budget::HOOKS,
    cloud::HOOKS,
    cloud::spot::HOOKS,
    cloud::fargate::HOOKS,
    autoscaler::HOOKS,
    karpenter::HOOKS,
    karpenter::disruption::HOOKS,
    hpa::HOOKS,
    hpa::keda::HOOKS,
    node_lifecycle::HOOKS,
    deployment::HOOKS,
    replica_set::HOOKS,
    stateful_set::HOOKS,
    daemon_set::HOOKS,
    job::HOOKS,
    cron_job::HOOKS,
    kubelet::HOOKS,
    taint_eviction::HOOKS,
    kubelet::eviction::HOOKS,
    scheduling::HOOKS,
    ephemeral::HOOKS,
    volumes::HOOKS,
    claims::HOOKS,
    relay::HOOKS,
    strays::HOOKS,
    pod_gc::HOOKS,
    namespaces::HOOKS,
    admission::HOOKS,
    refused::HOOKS,
    admission::quota::HOOKS,
    pod_limit::HOOKS,
];

pub(super) static HOOKS: LazyLock<Hooks> = LazyLock::new(|| Hooks::new(CONTROLLERS));

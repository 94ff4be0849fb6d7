//! How much of a node is requested. Real use plays no part.

use std::{fmt, rc::Rc};

use skewlab_api::{CPU, MEMORY, Node, Pod, Timestamp, amount_of};

use super::{
    blockers::is_forgotten,
    flags::Flags,
    marks::{self, GPU},
};
use crate::{aws::labels, scalers::shared::size::requests_of};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Utilization {
    cpu: f64,
    memory: f64,
    gpu: f64,
    /// The resource that decides, and its share.
    pub resource: &'static str,
    pub share: f64,
}

impl Utilization {
    /// `None` if the node has no CPU or no memory to measure by.
    ///
    /// Follows `Calculate` and `CalculateUtilizationOfResource`.
    pub fn of(node: &Node, pods: &[Rc<Pod>], flags: &Flags, now: Timestamp) -> Option<Self> {
        let is_ignored =
            |pod: &Pod| (flags.ignores_daemons && marks::is_daemon(pod)) || (flags.ignores_mirrors && pod.is_mirror());
        let ignored = requests_of(pods.iter().filter(|pod| is_ignored(pod)));
        let counted = requests_of(pods.iter().filter(|pod| !is_ignored(pod) && !is_forgotten(pod, now)));
        let share = |resource| {
            let [all, ignored, counted] =
                [&node.status.allocatable, &ignored, &counted].map(|list| amount_of(list, resource).milli() as f64);
            (all > 0.0).then(|| if counted > 0.0 { counted / (all - ignored) } else { 0.0 })
        };
        if share(GPU).is_some() || node.metadata.labels.contains_key(labels::ACCELERATOR) {
            let gpu = share(GPU).unwrap_or(0.0);
            return Some(Self { gpu, resource: GPU, share: gpu, ..Self::default() });
        }
        let (cpu, memory) = (share(CPU)?, share(MEMORY)?);
        Some(Self { cpu, memory, gpu: 0.0, resource: if cpu > memory { CPU } else { MEMORY }, share: cpu.max(memory) })
    }

    pub fn threshold(&self, flags: &Flags) -> f64 {
        if self.resource == GPU { flags.gpu_threshold } else { flags.threshold }
    }
}

/// As the autoscaler's events print it. The zero is for dynamic resources.
impl fmt::Display for Utilization {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{} {} {} 0 {} {}}}", self.cpu, self.memory, self.gpu, self.resource, self.share)
    }
}

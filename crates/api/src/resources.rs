//! What a pod asks for in all, from its containers, sidecars and overhead.

use std::collections::BTreeMap;

use crate::{Container, PodSpec, Quantity, Rest, Str};

pub const CPU: &str = "cpu";
pub const MEMORY: &str = "memory";
pub const EPHEMERAL_STORAGE: &str = "ephemeral-storage";
pub const PODS: &str = "pods";
pub const STORAGE: &str = "storage";

pub type ResourceList = BTreeMap<Str, Quantity>;

wire_enums! {
    pub enum QosClass { BestEffort, Burstable, Guaranteed, }
}

wire_structs! {
    pub struct Resources {
        pub requests: ResourceList,
        pub limits: ResourceList,
        #[serde(flatten)]
        pub rest: Rest,
    }
}

/// Zero if the list does not name the resource.
pub fn amount_of(list: &ResourceList, resource: &str) -> Quantity {
    list.get(resource).copied().unwrap_or_default()
}

pub fn add_resources(total: &mut ResourceList, more: &ResourceList) {
    for (name, amount) in more {
        total.entry(name.clone()).and_modify(|sum| *sum = *sum + *amount).or_insert(*amount);
    }
}

pub fn raise_resources(peak: &mut ResourceList, other: &ResourceList) {
    for (name, amount) in other {
        peak.entry(name.clone()).and_modify(|most| *most = (*most).max(*amount)).or_insert(*amount);
    }
}

/// Whether `spec.resources` may set this resource for the whole pod.
pub fn is_pod_level_resource(name: &str) -> bool {
    name == CPU || name == MEMORY || name.starts_with("hugepages-")
}

impl PodSpec {
    /// What the pod reserves on its node, for life.
    pub fn requests(&self) -> ResourceList {
        self.requests_with(|container| container.resources.requests.clone())
    }

    /// As [`Self::requests`], with the caller deciding what each container counts for.
    pub fn requests_with(&self, of: impl Fn(&Container) -> ResourceList) -> ResourceList {
        let mut total = self.peak(of, self.resources.as_ref().map(|pod| &pod.requests));
        add_resources(&mut total, &self.overhead);
        total
    }

    pub fn limits(&self) -> ResourceList {
        let mut total = self.peak(|each| each.resources.limits.clone(), self.resources.as_ref().map(|pod| &pod.limits));
        for (name, limit) in total.iter_mut().filter(|(_, limit)| !limit.is_zero()) {
            *limit = *limit + amount_of(&self.overhead, name);
        }
        total
    }

    /// The most that runs at once: an init container beside the sidecars before it, or the containers beside all
    /// sidecars. An amount set for the whole pod replaces that.
    fn peak(&self, of: impl Fn(&Container) -> ResourceList, pod_level: Option<&ResourceList>) -> ResourceList {
        let (mut peak, mut running) = (ResourceList::new(), ResourceList::new());
        for container in self.init_containers.iter() {
            let mut needs = of(container);
            add_resources(&mut needs, &running);
            raise_resources(&mut peak, &needs);
            if container.is_sidecar() {
                running = needs;
            }
        }
        for container in self.containers.iter() {
            add_resources(&mut running, &of(container));
        }
        raise_resources(&mut running, &peak);
        let whole_pod = pod_level.into_iter().flatten().filter(|(name, _)| is_pod_level_resource(name));
        running.extend(whole_pod.map(|(name, amount)| (name.clone(), *amount)));
        running
    }

    pub fn qos_class(&self) -> QosClass {
        let parts: Vec<&Resources> = match &self.resources {
            Some(whole_pod) => vec![whole_pod],
            None => self.all_containers().map(|container| &container.resources).collect(),
        };
        let pairs = || {
            parts.iter().flat_map(|part| {
                [CPU, MEMORY].map(|name| (amount_of(&part.requests, name), amount_of(&part.limits, name)))
            })
        };
        if pairs().all(|(request, limit)| request.is_zero() && limit.is_zero()) {
            QosClass::BestEffort
        } else if pairs().all(|(request, limit)| request == limit && !limit.is_zero()) {
            QosClass::Guaranteed
        } else {
            QosClass::Burstable
        }
    }
}

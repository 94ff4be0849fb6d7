//! What a pod as a whole requests, and is limited to.

use crate::{
    CPU, Container, MEMORY, PodSpec, QosClass, ResourceList, Resources, add_resources, amount_of,
    is_pod_level_resource, raise_resources,
};

impl PodSpec {
    /// What the pod reserves on its node, for life.
    ///
    /// Follows `PodRequests`.
    pub fn requests(&self) -> ResourceList {
        self.requests_with(|container| container.resources.requests.clone())
    }

    /// As [`Self::requests`], with the caller deciding what each container counts for.
    pub fn requests_with(&self, of: impl Fn(&Container) -> ResourceList) -> ResourceList {
        let mut total = self.peak(of, self.resources.as_ref().map(|pod| &pod.requests));
        add_resources(&mut total, &self.overhead);
        total
    }

    /// Follows `PodLimits`.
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

    /// Follows `ComputePodQOS`.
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

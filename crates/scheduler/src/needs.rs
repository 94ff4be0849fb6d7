//! What a pod takes from a node, worked out once per spec, in the scheduler's integer units.

use std::rc::Rc;

use skewlab_api::{
    CPU, Container, EPHEMERAL_STORAGE, MEMORY, PODS, Pod, PodSpec, Protocol, Quantity, ResourceList, Str,
    add_resources, raise_resources,
};

/// Keeps a percentage of any amount within `i64`. It is 36 petabytes.
const LARGEST_AMOUNT: i64 = 1 << 55;

const COMMON: [&str; 3] = [CPU, MEMORY, EPHEMERAL_STORAGE];

/// Millicores for CPU, and whole units for the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Amounts {
    /// In the order of [`COMMON`].
    pub common: [i64; 3],
    /// Extended resources and huge pages.
    others: Vec<(Str, i64)>,
}

/// A resource's name, resolved so that no string is compared for the common ones.
#[derive(Clone, Debug)]
pub(crate) enum ResourceName {
    /// A position in [`COMMON`].
    Common(usize),
    Other(Str),
}

impl From<&Str> for ResourceName {
    fn from(name: &Str) -> Self {
        COMMON.iter().position(|common| common == name).map_or_else(|| Self::Other(name.clone()), Self::Common)
    }
}

impl ResourceName {
    pub fn name(&self) -> Str {
        match self {
            Self::Common(index) => COMMON[*index].into(),
            Self::Other(name) => name.clone(),
        }
    }
}

impl Amounts {
    pub fn of(list: &ResourceList) -> Self {
        let mut amounts = Self::default();
        for (name, quantity) in list.iter().filter(|(name, _)| *name != PODS) {
            let amount = if name == CPU { quantity.milli() } else { quantity.value() };
            *amounts.entry(&name.into()) = amount.clamp(0, LARGEST_AMOUNT);
        }
        amounts
    }

    #[inline]
    pub fn get(&self, resource: &ResourceName) -> i64 {
        match resource {
            ResourceName::Common(index) => self.common[*index],
            ResourceName::Other(name) => self.other(name),
        }
    }

    #[cold]
    fn other(&self, name: &Str) -> i64 {
        self.others.iter().find(|(other, _)| other == name).map_or(0, |(_, amount)| *amount)
    }

    fn entry(&mut self, resource: &ResourceName) -> &mut i64 {
        match resource {
            ResourceName::Common(index) => &mut self.common[*index],
            ResourceName::Other(name) => {
                let index = self.others.iter().position(|(other, _)| other == name).unwrap_or_else(|| {
                    self.others.push((name.clone(), 0));
                    self.others.len() - 1
                });
                &mut self.others[index].1
            }
        }
    }

    /// The resources whose amount is not zero.
    pub fn iter(&self) -> impl Iterator<Item = (ResourceName, i64)> {
        let common = (0..COMMON.len()).map(ResourceName::Common).zip(self.common);
        let others = self.others.iter().map(|(name, amount)| (ResourceName::Other(name.clone()), *amount));
        common.chain(others).filter(|(_, amount)| *amount != 0)
    }

    #[inline]
    pub fn add(&mut self, other: &Self, sign: i64) {
        for (total, amount) in self.common.iter_mut().zip(other.common) {
            *total = total.saturating_add(sign * amount);
        }
        for (name, amount) in &other.others {
            let total = self.entry(&ResourceName::Other(name.clone()));
            *total = total.saturating_add(sign * amount);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HostPort {
    /// `None` is every address.
    pub ip: Option<Str>,
    pub protocol: Protocol,
    pub port: u32,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Needs {
    pub requests: Amounts,
    /// As NodeResourcesFit's score counts a pod that is on a node: a container with no request has a nominal one.
    pub nominal: Amounts,
    pub ports: Vec<HostPort>,
}

impl Needs {
    pub fn of(pod: &Pod) -> Self {
        let spec = &pod.spec;
        let granted = |container: &Container| granted_requests(pod, container);
        let requests = spec.requests_with(granted);
        // Requests for the whole pod stand in for those that its containers lack.
        let whole_pod = spec.resources.as_ref().is_some_and(|resources| !resources.requests.is_empty());
        let lacking = |resource: &str| !(whole_pod && requests.contains_key(resource));
        let nominal = spec.requests_with(|container| with_nominal(granted(container), lacking));
        let ports = spec.lasting_containers().flat_map(|container| &container.ports).filter(|port| port.host_port > 0);
        let ports = ports.map(|port| HostPort {
            ip: Some(port.host_ip.clone()).filter(|ip| !ip.is_empty() && ip != "0.0.0.0"),
            protocol: port.protocol,
            port: port.host_port,
        });
        Self { requests: Amounts::of(&requests), nominal: Amounts::of(&nominal), ports: ports.collect() }
    }

    /// Whether the pod's status, and not only its spec, bears on what it needs.
    pub fn depend_on_status(pod: &Pod) -> bool {
        let status = &pod.status;
        status.container_statuses.iter().chain(&status.init_container_statuses).any(|each| each.resources.is_some())
    }
}

/// Whether the specs have the same [`Needs`], by a test that is quicker than working those out.
pub(crate) fn asks_the_same(a: &PodSpec, b: &PodSpec) -> bool {
    let are_alike = |(a, b): (&Container, &Container)| {
        a.resources == b.resources && a.ports == b.ports && a.restart_policy == b.restart_policy
    };
    let all_alike = |a: &Rc<Vec<Container>>, b: &Rc<Vec<Container>>| {
        Rc::ptr_eq(a, b) || a.len() == b.len() && a.iter().zip(b.iter()).all(are_alike)
    };
    all_alike(&a.containers, &b.containers)
        && all_alike(&a.init_containers, &b.init_containers)
        && a.resources == b.resources
        && a.overhead == b.overhead
}

/// As NodeResourcesFit's score counts the pod being placed. In 1.34 it overlooks requests for the whole pod.
pub(crate) fn nominal_container_requests(pod: &Pod, needs: &Needs) -> Amounts {
    let spec = &pod.spec;
    if spec.resources.is_none() && !Needs::depend_on_status(pod) {
        return needs.nominal.clone();
    }
    let containers = PodSpec {
        containers: spec.containers.clone(),
        init_containers: spec.init_containers.clone(),
        ..PodSpec::default()
    };
    let mut total = containers.requests_with(|each| with_nominal(each.resources.requests.clone(), |_| true));
    add_resources(&mut total, &spec.overhead);
    Amounts::of(&total)
}

fn with_nominal(mut requests: ResourceList, lacking: impl Fn(&str) -> bool) -> ResourceList {
    for (resource, amount) in [(CPU, Quantity::from_milli(100)), (MEMORY, Quantity::from_bytes(200 << 20))] {
        if lacking(resource) {
            requests.entry(resource.into()).or_insert(amount);
        }
    }
    requests
}

/// While a container is resized in place it counts for the larger of old and new, unless the new can never fit.
fn granted_requests(pod: &Pod, container: &Container) -> ResourceList {
    let mut statuses = pod.status.container_statuses.iter().chain(&pod.status.init_container_statuses);
    let mut requests = container.resources.requests.clone();
    if let Some(status) = statuses.find(|status| status.name == container.name)
        && let Some(current) = &status.resources
        && pod.spec.lasting_containers().any(|lasting| lasting.name == container.name)
    {
        if pod.status.conditions.find("PodResizePending").is_some_and(|resize| resize.reason == "Infeasible") {
            requests.clear();
        }
        raise_resources(&mut requests, &current.requests);
        raise_resources(&mut requests, &status.allocated_resources);
    }
    requests
}

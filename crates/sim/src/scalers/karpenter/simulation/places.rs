//! Where a pod can go while a question is answered: a host, a claim of the same batch, or a new claim.
//!
//! Room only shrinks, so a place that is full for one pod is not asked again for the others of its shape.

use std::{collections::VecDeque, rc::Rc};

use skewlab_api::{Pod, Str, format_str};

use super::{
    Proposal, Refusal, Simulation,
    needs::HostPort,
    proposal::{Admission, Applicant},
    shape::Shape,
    template::Allowance,
    topology::Binding,
    volumes::Disk,
};
use crate::scalers::karpenter::amounts::Amounts;

/// A host that has been given pods.
struct Taken {
    room: Amounts,
    ports: Vec<HostPort>,
    disks: Vec<Disk>,
}

/// How far the pods of one shape have got, in one stance.
pub(super) struct Search {
    may_use_resting: bool,
    /// The first host that it has not tried.
    next_host: usize,
    /// Those before it that it has not found closed for good.
    open_hosts: VecDeque<usize>,
    /// By claim.
    is_closed: Vec<bool>,
}

impl Search {
    pub fn new(may_use_resting: bool) -> Self {
        Self { may_use_resting, next_host: 0, open_hosts: VecDeque::new(), is_closed: Vec::new() }
    }
}

enum Fit {
    Yes,
    NotNow,
    Never,
}

/// The hosts and claims, and what has been put on them.
pub(super) struct Places<'s> {
    pub simulation: &'s Simulation,
    /// By host, as are the next two.
    is_out: Vec<bool>,
    is_resting: Vec<bool>,
    taken: Vec<Option<Box<Taken>>>,
    pub placed: Vec<(Rc<Pod>, usize)>,
    pub claims: Vec<Proposal>,
    /// The claims, those with the fewest pods first.
    order: Vec<usize>,
    /// By pool. Each is worked out when a claim is first wanted of it.
    pub allowances: Vec<Option<Allowance>>,
}

/// Where a pod has gone.
pub(super) enum Place {
    Host(usize),
    Claim(usize),
}

impl<'s> Places<'s> {
    pub fn new(simulation: &'s Simulation, is_out: Vec<bool>, is_resting: Vec<bool>) -> Self {
        Self {
            simulation,
            is_out,
            is_resting,
            taken: simulation.hosts.iter().map(|_| None).collect(),
            placed: Vec::new(),
            claims: Vec::new(),
            order: Vec::new(),
            allowances: simulation.pools.iter().map(|_| None).collect(),
        }
    }

    pub fn applicant<'a>(&self, shape: &'a Shape, stance: usize, bindings: &'a [Binding<'a>]) -> Applicant<'a> {
        Applicant { shape, stance: &shape.stances[stance], bindings, chance: self.simulation.chance }
    }

    /// Puts the pod on a host, or else on a claim of this batch, or else on a new one.
    ///
    /// Follows `Scheduler.add`.
    pub fn find(
        &mut self,
        pod: &Rc<Pod>,
        applicant: Applicant,
        stance: usize,
        search: &mut Search,
    ) -> Result<Place, Vec<(Str, Refusal)>> {
        let shape = applicant.shape;
        if let Some(at) = self.first_host(applicant, search) {
            self.take(at, pod, shape);
            return Ok(Place::Host(at));
        }

        search.is_closed.resize(self.claims.len(), false);
        for position in 0..self.order.len() {
            let at = self.order[position];
            search.is_closed[at] = search.is_closed[at] || self.claims[at].is_closed_to(applicant);
            if !search.is_closed[at]
                && let Ok(admission) = self.claims[at].consider(applicant, false)
            {
                self.claims[at].admit(pod, shape, stance, admission);
                let (size, later) = (self.claims[at].pods.len(), &mut self.order[position..]);
                let overtaken = later[1..].partition_point(|other| self.claims[*other].pods.len() < size);
                later[..=overtaken].rotate_left(1);
                return Ok(Place::Claim(at));
            }
        }

        let mut refusals = Vec::new();
        for (pool, template) in self.simulation.pools.iter().enumerate() {
            match self.open(pool, applicant) {
                Ok((mut claim, admission)) => {
                    claim.admit(pod, shape, stance, admission);
                    claim.origin.passed_over = refusals;
                    self.allowances[pool].iter_mut().for_each(|allowance| allowance.debit(template, claim.types));
                    let position = self.order.partition_point(|other| self.claims[*other].pods.len() <= 1);
                    self.order.insert(position, self.claims.len());
                    self.claims.push(claim);
                    return Ok(Place::Claim(self.claims.len() - 1));
                }
                Err(refusal) => refusals.push((template.name().clone(), refusal)),
            }
        }
        Err(refusals)
    }

    fn first_host(&self, applicant: Applicant, search: &mut Search) -> Option<usize> {
        let mut position = 0;
        while let Some(&at) = search.open_hosts.get(position) {
            match self.fit(at, applicant) {
                Fit::Yes => return Some(at),
                Fit::NotNow => position += 1,
                Fit::Never => _ = search.open_hosts.remove(position),
            }
        }
        for at in search.next_host..self.is_out.len() {
            search.next_host = at + 1;
            if self.is_out[at] || self.is_resting[at] && !search.may_use_resting {
                continue;
            }
            match self.fit(at, applicant) {
                Fit::Yes => {
                    search.open_hosts.push_back(at);
                    return Some(at);
                }
                Fit::NotNow => search.open_hosts.push_back(at),
                Fit::Never => {}
            }
        }
        None
    }

    /// Follows `ExistingNode.CanAdd`.
    fn fit(&self, at: usize, Applicant { shape, stance, bindings, .. }: Applicant) -> Fit {
        let (host, taken) = (&self.simulation.hosts[at], self.taken[at].as_deref());
        let (room, ports) = taken.map_or((&host.room, &host.ports), |taken| (&taken.room, &taken.ports));
        let has_place = shape.needs.requests.fits_in(room)
            && !shape.needs.wants_a_port_of(ports)
            && shape.objections(stance, &host.taints).next().is_none()
            && stance.requirements.unmet_by(&host.labels).is_none()
            && shape.volumes.iter().any(|wanted| wanted.unmet_by(&host.labels).is_none())
            && host.can_attach(&shape.disks, taken.map_or(&[], |taken| &taken.disks), &self.simulation.storage);
        if !has_place {
            return Fit::Never;
        }
        let admits = |binding: &&Binding| binding.group.rule().domain_of(host).is_some_and(|it| binding.admits(it));
        match bindings.iter().find(|binding| !admits(binding)) {
            None => Fit::Yes,
            Some(binding) if binding.is_final() => Fit::Never,
            Some(_) => Fit::NotNow,
        }
    }

    fn take(&mut self, at: usize, pod: &Rc<Pod>, shape: &Shape) {
        let host = &self.simulation.hosts[at];
        let untouched = || Box::new(Taken { room: host.room.clone(), ports: host.ports.clone(), disks: Vec::new() });
        let taken = self.taken[at].get_or_insert_with(untouched);
        taken.room -= &shape.needs.requests;
        taken.ports.extend(shape.needs.ports.iter().cloned());
        taken.disks.extend(shape.disks.iter().cloned());
        self.placed.push((pod.clone(), at));
    }

    /// Follows `Scheduler.addToNewNodeClaim`.
    #[allow(clippy::result_large_err, reason = "the claim that it gives otherwise is larger still")]
    pub fn open(&mut self, pool: usize, applicant: Applicant) -> Result<(Proposal, Admission), Refusal> {
        let (simulation, template) = (self.simulation, &self.simulation.pools[pool]);
        if let Some(lack) = &template.lack {
            return Err(Refusal::NoTypes(lack.clone()));
        }
        let allowance = self.allowances[pool].get_or_insert_with(|| {
            let hosts = simulation.hosts.iter().zip(&self.is_out);
            let own = hosts.filter(|(host, is_out)| !**is_out && host.pool() == Some(template.name()));
            Allowance::new(template, own.map(|(host, _)| &host.capacity))
        });
        if let Some(limit) = allowance.exhausted_nodes() {
            return Err(Refusal::NodeLimit(limit));
        }
        if allowance.types.is_empty() {
            let needs = &applicant.shape.needs;
            let large_enough = template.holding(template.types, &needs.requests, needs);
            let limit = allowance.limit_against(template, large_enough);
            if let Some(limit) = limit.or_else(|| allowance.limit_against(template, template.types)) {
                return Err(Refusal::Limit(limit));
            }
        }
        if let Some(fault) = applicant.shape.fault_in_auto_mode.as_ref().filter(|_| template.catalog.class.is_auto_mode)
        {
            return Err(Refusal::Storage(fault.clone()));
        }
        let claim = Proposal::within(
            template,
            allowance.types,
            format_str!("hostname-placeholder-{:04}", self.claims.len() + 1),
        );
        match claim.consider(applicant, simulation.settings.relaxes_min_values) {
            Ok(admission) => Ok((claim, admission)),
            Err(objection) => Err(claim.refusal(objection, applicant, allowance)),
        }
    }
}

//! A workload's autoscaler, and where its bounds are written.

use std::rc::Rc;

use skewlab_api::{FieldPath, HorizontalPodAutoscaler, ObjectId};

use super::{Spread, Survey, Workload};

#[derive(Clone)]
pub(crate) struct Scaler {
    pub autoscaler: Rc<HorizontalPodAutoscaler>,
    /// What people write: the autoscaler itself, or the ScaledObject that KEDA made it for.
    pub id: ObjectId,
    pub is_kedas: bool,
}

impl Scaler {
    pub fn new(autoscaler: &Rc<HorizontalPodAutoscaler>) -> Self {
        let meta = &autoscaler.metadata;
        let owner = meta.controller().filter(|owner| owner.kind == "ScaledObject");
        let id = owner.map(|owner| ObjectId { kind: owner.owner_kind(), key: meta.sibling(&owner.name) });
        Self { is_kedas: id.is_some(), id: id.unwrap_or(ObjectId::of(&**autoscaler)), autoscaler: autoscaler.clone() }
    }

    /// The fewest replicas, unless KEDA takes them all away.
    pub fn least(&self) -> usize {
        self.autoscaler.spec.min_replicas.max(1) as usize
    }

    pub fn most(&self) -> usize {
        self.autoscaler.spec.max_replicas.max(1) as usize
    }

    pub fn least_field(&self) -> &'static str {
        if self.is_kedas { "minReplicaCount" } else { "minReplicas" }
    }

    pub fn most_field(&self) -> &'static str {
        if self.is_kedas { "maxReplicaCount" } else { "maxReplicas" }
    }

    pub fn path(field: &str) -> FieldPath {
        FieldPath::from("spec").field(field)
    }
}

impl Survey<'_> {
    /// The replicas that the workload had, if its pods stood within the rule until its autoscaler scaled in.
    pub fn skewed_by_scale_in(&self, workload: &Workload, spread: &Spread) -> Option<usize> {
        let autoscaler = &workload.scaler.as_ref()?.autoscaler;
        let is_its_doing = |time| {
            let mut events = self.run.cluster().events().iter().filter(|event| event.uid == autoscaler.metadata.uid);
            events.any(|event| event.reason == "SuccessfulRescale" && (event.first..=event.last).contains(&time))
        };
        let rescalings = self.store.log().iter().enumerate().filter_map(|(position, change)| {
            let (old, new) = (change.old.as_ref()?.replicas()?, change.new.as_ref()?.replicas()?);
            (old != new && change.object().id() == workload.id).then_some((position, change.time, old, new))
        });
        let scale_ins = rescalings.rev().take_while(|(_, time, old, new)| new < old && is_its_doing(*time));
        let (position, _, before, _) = scale_ins.last()?;
        let store = self.store.at(position);
        let then = Survey::new(self.run, &store, self.effort);
        let was = then.spreads(then.workload(&workload.id)?).iter().find(|each| each.index == spread.index)?;
        was.imbalance().is_none().then_some(before as usize)
    }
}

//! Deployments, and Argo's Rollouts taken as such: a ReplicaSet for each template, and the way from the old ones to the new.

mod argo;
mod rollout;
mod scaling;
mod status;

use std::rc::Rc;

use skewlab_api::{
    Deployment, Key, Kind, Labels, Object, ObjectId, ObjectMeta, ReplicaSet, ReplicaSetSpec, Resource, Rollout,
    StrategyType, format_str, keys, sorting::Sort,
};

use super::pods;
use crate::{
    server,
    world::{Hook, Notice, Source, Task, World, revision_hash},
};

const DESIRED_REPLICAS: &str = "deployment.kubernetes.io/desired-replicas";
const MAX_REPLICAS: &str = "deployment.kubernetes.io/max-replicas";

pub(crate) const HOOKS: &[Hook] = &[
    Hook::Manages(Kind::Deployment, |agenda, key| agenda.ticket(SyncDeployment::deployment(key))),
    Hook::Manages(Kind::Rollout, |agenda, key| agenda.ticket(SyncDeployment::rollout(key))),
    Hook::Watches(Kind::Deployment, argo::on_deployment),
    Hook::Hears(on_notice),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct SyncDeployment(ObjectId);

impl SyncDeployment {
    fn deployment(key: Key) -> Self {
        Self(ObjectId { kind: Kind::Deployment, key })
    }

    fn rollout(key: Key) -> Self {
        Self(ObjectId { kind: Kind::Rollout, key })
    }
}

impl Task for SyncDeployment {
    const SUMS_UP_OTHERS: bool = true;

    fn run(&self, world: &mut World) {
        world.announce(Notice::RolloutMoves(&self.0));
        sync(world, &self.0);
    }
}

fn on_notice(world: &mut World, notice: Notice<'_>) {
    pods::wake_adopters::<ReplicaSet, Deployment, _>(
        world,
        notice,
        |owner, labels| owner.spec.selector.matches(labels),
        SyncDeployment::deployment,
    );
    pods::wake_adopters::<ReplicaSet, Rollout, _>(
        world,
        notice,
        |owner, labels| owner.spec.selector.matches(labels),
        SyncDeployment::rollout,
    );
}

/// A Deployment with its ReplicaSets, as they were when the sync began or after its last change to them.
struct Family {
    /// As it is stored: a Deployment or a Rollout.
    owner: Object,
    deployment: Rc<Deployment>,
    /// The one with the Deployment's template.
    new: Option<Rc<ReplicaSet>>,
    /// Oldest first.
    old: Vec<Rc<ReplicaSet>>,
}

/// Follows `DeploymentController.syncDeployment`.
fn sync(world: &mut World, id: &ObjectId) {
    let owner = if id.kind == Kind::Rollout { argo::resolved(world, &id.key) } else { world.store.get(id) };
    let Some((deployment, owner)) = owner.and_then(|owner| Some((owner.as_deployment()?, owner))) else { return };
    let selector = &deployment.spec.selector;
    match &owner {
        Object::Rollout(rollout) => pods::claim::<ReplicaSet>(world, &**rollout, selector, |_| true),
        _ => pods::claim::<ReplicaSet>(world, &*deployment, selector, |_| true),
    };
    let mut family = Family::of(world, owner.clone(), deployment.clone());
    let mut created = false;
    if !deployment.metadata.is_deleting() {
        let position = world.store.log().len();
        family.promote_new(world);
        if deployment.spec.paused || scaling::is_due(&family) {
            scaling::scale(world, &family);
        } else {
            let outcome = match deployment.spec.strategy.r#type {
                StrategyType::Recreate => rollout::recreate(world, &family),
                _ => rollout::roll(world, &family),
            };
            match outcome {
                Ok(is_new) => created = is_new,
                Err(why) => return status::report_refusal(world, &family, &why),
            }
        }
        if world.store.log().len() > position {
            family = Family::of(world, owner, deployment);
        }
    }
    if status::update(world, &family, created) {
        family.trim_history(world);
    }
}

impl Family {
    fn of(world: &World, owner: Object, deployment: Rc<Deployment>) -> Self {
        let mut old = world.store.owned_by::<ReplicaSet>(&deployment.metadata);
        if old.len() > 1 {
            old.order_by_key(|set| (set.metadata.created(), set.revision()));
        }
        let new = old.iter().position(|set| set.has_template(&deployment.spec.template));
        let new = new.or_else(|| old.iter().position(|set| argo::is_current(world, &owner, set)));
        Self { owner, deployment, new: new.map(|index| old.remove(index)), old }
    }

    fn tell(&self, world: &mut World, is_warning: bool, reason: &'static str, message: String) {
        let source = if self.owner.kind() == Kind::Rollout { "rollouts-controller" } else { "deployment-controller" };
        Source(source).record(world, (self.owner.id(), self.owner.meta().uid.clone()), is_warning, reason, message);
    }

    fn all(&self) -> impl Iterator<Item = &Rc<ReplicaSet>> + Clone {
        self.old.iter().chain(&self.new)
    }

    /// How many pods the ReplicaSets ask for.
    fn size(&self) -> i32 {
        self.all().fold(0, |sum, set| sum.saturating_add(set.spec.replicas))
    }

    fn available(&self) -> i32 {
        self.all().map(|set| set.status.available_replicas as i32).sum()
    }

    /// The most pods that may exist during a rollout.
    fn ceiling(&self) -> i32 {
        self.deployment.spec.replicas.saturating_add(self.deployment.surge_and_unavailable().0)
    }

    fn next_revision(&self) -> i64 {
        self.old.iter().map(|set| set.revision()).max().unwrap_or(0).saturating_add(1)
    }

    /// The Deployment's own annotations go to its current ReplicaSet, which is how a change cause is kept.
    fn annotate(&self, annotations: &mut Labels, revision: i64) {
        let own = self.deployment.metadata.annotations.iter();
        for (key, value) in
            own.filter(|(key, _)| *key != keys::LAST_APPLIED && !key.starts_with("deployment.kubernetes.io/"))
        {
            annotations.insert(key.clone(), value.clone());
        }
        annotations.insert(keys::REVISION, format_str!("{revision}"));
    }

    fn record_size(&self, annotations: &mut Labels) {
        annotations.insert(DESIRED_REPLICAS, self.deployment.spec.replicas.to_string());
        annotations.insert(MAX_REPLICAS, self.ceiling().to_string());
    }

    /// A template that comes back, as after an undo, takes the newest revision.
    ///
    /// Follows `SetNewReplicaSetAnnotations`.
    fn promote_new(&mut self, world: &mut World) {
        let Some(new) = &self.new else { return };
        let (mut annotations, min_ready_seconds) =
            (new.metadata.annotations.clone(), self.deployment.spec.min_ready_seconds);
        self.annotate(&mut annotations, new.revision().max(self.next_revision()));
        if annotations == new.metadata.annotations && min_ready_seconds == new.spec.min_ready_seconds {
            return;
        }
        world.edit(&**new, |new| {
            (new.metadata.annotations, new.spec.min_ready_seconds) = (annotations, min_ready_seconds)
        });
        self.new = world.store.replica_sets.get(&new.key()).cloned();
    }

    /// Follows `DeploymentController.getNewReplicaSet`.
    fn create_new(&self, world: &mut World, replicas: i32) -> Result<(), String> {
        let (deployment, revision) = (&*self.deployment, self.next_revision());
        let name_with = |hash: &str| format_str!("{}-{hash}", deployment.metadata.name);
        let hashes = (0..).map(|skipped| revision_hash(&deployment.metadata.name, revision.wrapping_add(skipped)));
        let is_free = |hash: &_| world.store.replica_sets.get(&deployment.metadata.sibling(&name_with(hash))).is_none();
        let hash = hashes.into_iter().find(|hash: &skewlab_api::Str| is_free(hash.as_str())).unwrap_or_default();

        let (mut template, mut selector) = (deployment.spec.template.clone(), deployment.spec.selector.clone());
        let (label, reference) = match &self.owner {
            Object::Rollout(rollout) => (keys::ROLLOUT_HASH, rollout.controller_reference()),
            _ => (keys::POD_TEMPLATE_HASH, deployment.controller_reference()),
        };
        template.metadata.labels.insert(label, hash.clone());
        selector.match_labels.insert(label, hash.clone());
        let mut metadata = ObjectMeta {
            name: name_with(&hash),
            namespace: deployment.metadata.namespace.clone(),
            labels: template.metadata.labels.clone(),
            owner_references: Rc::new(vec![reference]),
            ..ObjectMeta::default()
        };
        self.annotate(&mut metadata.annotations, revision);
        self.record_size(&mut metadata.annotations);
        let name = metadata.name.clone();
        let spec =
            ReplicaSetSpec { replicas, selector, template, min_ready_seconds: deployment.spec.min_ready_seconds };
        server::admit(world, ReplicaSet { metadata, spec, ..ReplicaSet::default() })
            .map_err(|error| format!("Failed to create new replica set {name:?}: {error}"))?;
        if replicas > 0 {
            let message = format!("Scaled up replica set {name} from 0 to {replicas}");
            self.tell(world, false, "ScalingReplicaSet", message);
        }
        Ok(())
    }

    /// Follows `DeploymentController.scaleReplicaSet`.
    fn resize(&self, world: &mut World, set: &ReplicaSet, replicas: i32) {
        let before = set.spec.replicas;
        world.edit(set, |set| {
            set.spec.replicas = replicas;
            set.metadata.generation += u32::from(replicas != before);
            self.record_size(&mut set.metadata.annotations);
        });
        if replicas != before {
            let direction = if replicas > before { "up" } else { "down" };
            let message = format!("Scaled {direction} replica set {} from {before} to {replicas}", set.metadata.name);
            self.tell(world, false, "ScalingReplicaSet", message);
        }
    }

    /// Follows `DeploymentController.cleanupDeployment`.
    fn trim_history(&self, world: &mut World) {
        let kept = self.deployment.spec.revision_history_limit.unwrap_or(i32::MAX).max(0) as usize;
        let mut old: Vec<_> = self.old.iter().filter(|set| !set.metadata.is_deleting()).collect();
        old.order_by_key(|set| set.revision());
        old.truncate(old.len().saturating_sub(kept));
        for set in old.into_iter().filter(|set| set.spec.replicas == 0 && set.status.replicas == 0) {
            server::discard(world, set);
        }
    }
}

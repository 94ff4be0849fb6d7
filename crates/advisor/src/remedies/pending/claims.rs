//! Remedies for a pod that waits for a claim, or cannot reach its disk.

use serde_json::json;
use skewlab_api::{BindingMode, FieldPath, Key, Node, ObjectId, StorageClass, Str, keys, spelling::closest};
use skewlab_phrase::phrase;
use skewlab_scheduler::PodReason;

use super::{Case, Remedy, remedies};
use crate::{kubectl::named, remedies::Edit};

impl Case<'_> {
    pub(super) fn for_claim(&self, reason: &PodReason) -> Vec<Remedy> {
        match reason {
            PodReason::ClaimMissing { claim } => self
                .real_claim(claim)
                .into_iter()
                .chain([remedies::add_claim(self.survey, &self.pod.metadata.sibling(claim))])
                .collect(),
            PodReason::UnboundImmediateClaim { claim } => self.for_unbound(claim),
            PodReason::ClaimLost { claim, .. } | PodReason::VolumeMissing { claim, .. } => self.give_up(claim),
            // The claim goes once the pods that use it have.
            PodReason::ClaimDeleting { claim } => {
                let key = self.pod.metadata.sibling(claim);
                let users = Vec::from_iter(self.survey.store.pods_using(&key));
                let release = remedies::replace_pods(self.workload, &users);
                let anew =
                    release.clone().zip(remedies::give_up_disks(self.survey, &[key])).map(|(it, new)| it.and(new));
                let release = release.map(|it| Remedy::new(it.title, phrase!("cost-empty-disk"), it.edits));
                release.into_iter().chain(anew).collect()
            }
            PodReason::EphemeralClaimOfOther { claim, .. } => {
                let step = Edit::Command(format!("kubectl delete {}", named("pvc", claim)));
                vec![Remedy::new(phrase!("fix-give-up-disk", claims = &claim.name), phrase!("cost-data"), vec![step])]
            }
            PodReason::EphemeralClaimMissing { .. } | PodReason::NoNodes | PodReason::ConflictingNodeNames => {
                Vec::new()
            }
        }
    }

    /// For a claim's name that is misspelt.
    fn real_claim(&self, missing: &Str) -> Option<Remedy> {
        let spec =
            self.workload.object.as_ref().and_then(|it| it.pod_template()).map_or(self.workload.spec(), |it| &it.spec);
        let claims = self.survey.store.claims.in_namespace(self.workload.namespace());
        let real = closest(missing, claims.map(|claim| claim.metadata.name.as_str()))?;
        let index = spec
            .volumes
            .iter()
            .position(|it| it.persistent_volume_claim.as_ref().is_some_and(|it| it.claim_name == *missing))?;
        let path = self
            .workload
            .in_template("spec.volumes")
            .index(index)
            .join(&FieldPath::from("persistentVolumeClaim.claimName"));
        Some(Remedy::new(
            phrase!("fix-use-claim", claim = real),
            phrase!("cost-if-meant"),
            vec![self.workload.set(path, json!(real))],
        ))
    }

    pub(super) fn give_up(&self, claim: &Str) -> Vec<Remedy> {
        Vec::from_iter(remedies::give_up_disks(self.survey, &[self.pod.metadata.sibling(claim)]))
    }

    pub(super) fn for_unbound(&self, name: &Str) -> Vec<Remedy> {
        let store = self.survey.store;
        let Some(claim) = store.claims.get(&self.pod.metadata.sibling(name)) else { return Vec::new() };
        let wanted = claim.class_name();
        let (object, path) = remedies::class_field(self.survey, claim);
        let others =
            || store.storage_classes.iter().filter(|class| class.can_provision() && class.metadata.name != wanted);
        let near = closest(wanted, others().map(|class| class.metadata.name.as_str()));
        let other = others().min_by_key(|class| (Some(class.metadata.name.as_str()) != near, !class.is_default()));
        let switch = other.map(|class| {
            let title = phrase!("fix-use-class", class = &class.metadata.name);
            Remedy::new(
                title,
                phrase!("cost-other-class"),
                vec![Edit::Set(object.clone(), path, json!(class.metadata.name))],
            )
        });
        let driver = other.map_or(keys::EBS_DRIVER, |class| class.driver());
        let own = match store.class_of(claim) {
            _ if !claim.spec.volume_name.is_empty() => {
                let edit = Edit::Remove(ObjectId::of(&**claim), "spec.volumeName".into());
                Some(Remedy::new(phrase!("fix-remove", field = "volumeName"), phrase!("cost-empty-disk"), vec![edit]))
            }
            None if claim.wants_default_class() => Some(remedies::add_class("default", driver, true)),
            None => (!wanted.is_empty()).then(|| remedies::add_class(wanted, driver, false)),
            Some(class) if !class.allowed_topologies.is_empty() => Some(any_topology(class)),
            Some(class) => (class.volume_binding_mode == BindingMode::Immediate).then(|| remedies::bind_late(class)),
        };
        let options = if near.is_some() { [switch, own] } else { [own, switch] };
        options.into_iter().flatten().collect()
    }

    /// For the disks that this node does not reach.
    pub(super) fn for_far_disks(&self, node: &Node) -> Vec<Remedy> {
        let store = self.survey.store;
        let is_far = |key: &Key| {
            let volume = store.claims.get(key).and_then(|claim| store.volume_of(claim));
            volume.is_some_and(|volume| {
                let zones = volume.zones();
                let is_other_zone =
                    !zones.is_empty() && node.zone().is_some_and(|zone| !zones.contains(&zone.as_str()));
                is_other_zone || !volume.is_reachable_from(&node.metadata.labels)
            })
        };
        let far = Vec::from_iter(self.pod.claims().filter(is_far));
        let class = far.iter().filter_map(|key| store.class_of(store.claims.get(key)?)).next();
        let early = class.filter(|class| class.volume_binding_mode == BindingMode::Immediate);
        let limited = early.filter(|class| !class.allowed_topologies.is_empty());
        let late = early.map(|class| remedies::bind_late(class));
        [late, limited.map(|class| any_topology(class)), remedies::give_up_disks(self.survey, &far)]
            .into_iter()
            .flatten()
            .collect()
    }
}

fn any_topology(class: &StorageClass) -> Remedy {
    let edit = Edit::Remove(ObjectId::of(class), "allowedTopologies".into());
    Remedy::new(phrase!("fix-remove", field = "allowedTopologies"), phrase!("cost-any-zone"), vec![edit])
}

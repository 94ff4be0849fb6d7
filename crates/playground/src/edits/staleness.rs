//! A step goes after the last one, whichever moment the board shows. By then a name may stand for another object.

use skewlab_api::{FieldPath, Object, VolumePhase};
use skewlab_phrase::phrase;
use skewlab_view::{Action, Nodes, ObjectId, RuleId};

use super::running::gone;
use super::{Refusal, Subject, objects};
use crate::history::{has_lasted, object_at};
use crate::identity::{find, id_of};

/// Refuses an action unless what it would act on is what the user saw, and still in the state that it was offered for.
pub fn check(subject: Subject, action: &Action) -> Result<(), Refusal> {
    let node = |name| ObjectId::new("Node", "", name);
    match action {
        Action::MoveNode { node: name, .. }
        | Action::Nodes(Nodes::One(name), _)
        | Action::Interrupt(Nodes::One(name)) => same(subject, &node(name)),
        Action::Nodes(target @ Nodes::Zone(zone), _) => {
            let was_there = |each: &&skewlab_api::Node| {
                let zone_of = |object: &Object| object.downcast::<skewlab_api::Node>()?.zone().cloned();
                has_lasted(subject.run, subject.seen_at, &id_of("Node", &each.metadata), zone_of)
            };
            unchanged(zone, objects::nodes(subject.store, target).iter().all(was_there))
        }
        Action::Scale { workload: id, .. } | Action::Restart(id) | Action::DeletePod(id) => same(subject, id),
        Action::SetLoad { workload, .. } => same(subject, workload),
        Action::FlipBinding { class } => same(subject, &ObjectId::new("StorageClass", "", class)),
        Action::FlipSpread(RuleId { workload, index }) => {
            same(subject, workload)?;
            same_field(subject, workload, &objects::constraint(&workload.kind, *index))
        }
        Action::ResizeGroup { group, .. } | Action::SetGroupZones { group, .. } => {
            let now = subject.cloud.group(group).ok_or_else(|| gone(group))?;
            let then = subject.cloud.groups_at(subject.seen_at);
            unchanged(group, then.iter().any(|then| then.uid == now.uid && then.spec.zones == now.spec.zones))
        }
        Action::GiveUpDisk { volume } => still_stranded(subject, volume),
        Action::DeleteOrphan(disk) => {
            let volume = subject.store.volumes.named(&disk.name);
            unchanged(&disk.name, volume.is_none_or(|volume| volume.status.phase == VolumePhase::Released))
        }
        Action::AddNode { .. }
        | Action::AddStorageClass { .. }
        | Action::Set { .. }
        | Action::Add { .. }
        | Action::DrainEach(..)
        | Action::Interrupt(Nodes::Zone(_))
        | Action::RunOut { .. }
        | Action::SetFile(_)
        | Action::Deploy(_)
        | Action::ApplyFile(_)
        | Action::DiscardFileEdit(_)
        | Action::Sleep(_)
        | Action::EditStep { .. }
        | Action::RemoveStep(_) => Ok(()),
    }
}

fn unchanged(name: &str, is_unchanged: bool) -> Result<(), Refusal> {
    if is_unchanged { Ok(()) } else { Err(Refusal(phrase!("edit-changed-since", name = name))) }
}

fn same(subject: Subject, id: &ObjectId) -> Result<(), Refusal> {
    let now = find(subject.store, id).ok_or_else(|| gone(&id.name))?;
    let then = object_at(subject.run, subject.seen_at, id);
    if then.is_some_and(|then| then.meta().uid == now.meta().uid) {
        Ok(())
    } else {
        Err(Refusal(phrase!("edit-replaced-since", name = &id.name)))
    }
}

fn same_field(subject: Subject, id: &ObjectId, path: &FieldPath) -> Result<(), Refusal> {
    unchanged(&id.name, has_lasted(subject.run, subject.seen_at, id, |object| path.get(&object.to_json()).cloned()))
}

/// A volume goes on naming its claim after that is deleted, and a StatefulSet makes the next claim under the same name.
fn still_stranded(subject: Subject, name: &str) -> Result<(), Refusal> {
    let volume = subject.store.volumes.named(name).ok_or_else(|| gone(name))?;
    let key = volume.spec.claim_ref.as_ref().ok_or_else(|| gone(name))?.key();
    let claim = subject.store.claims.get(&key).ok_or_else(|| gone(&key.name))?;
    if claim.spec.volume_name != name {
        return Err(Refusal(phrase!("edit-replaced-since", name = &key.name)));
    }
    unchanged(&key.name, subject.store.pods_using(&key).all(|pod| pod.occupied_node().is_none()))
}

//! `kubectl rollout history` and `kubectl rollout undo`

use skewlab_api::{ControllerRevision, Labels, PodTemplate, ReplicaSet, keys, sorting::Sort};

use super::prelude::*;
use crate::kubectl::{describe::describe_template, print::align};

pub(super) const HISTORY: Verb = Verb::new("history", "List the revisions, or show one")
    .takes(targets::USAGE, Operands::Objects)
    .flags(&["--revision="])
    .runs(Effect::Reads, history);

pub(super) const UNDO: Verb = Verb::new("undo", "Go back to an earlier revision")
    .takes(targets::USAGE, Operands::Objects)
    .flags(&["--to-revision=", WRITING])
    .runs(Effect::Changes, undo);

struct Revision {
    number: i64,
    template: PodTemplate,
    annotations: Labels,
}

/// Oldest first. `tool` is what kubectl says it lacks for a kind that has none.
fn revisions(cluster: &Cluster, object: &Object, tool: &str) -> Outcome<Vec<Revision>> {
    let revision = |number, template: &PodTemplate, annotations: &Labels| Revision {
        number,
        template: template.clone(),
        annotations: annotations.clone(),
    };
    let mut revisions: Vec<_> = match object {
        Object::Deployment(_) => (cluster.store().owned_by::<ReplicaSet>(object.meta()).iter())
            .map(|set| revision(set.revision(), &set.spec.template, &set.metadata.annotations))
            .collect(),
        Object::StatefulSet(_) | Object::DaemonSet(_) => {
            (cluster.store().owned_by::<ControllerRevision>(object.meta()).iter())
                .map(|kept| revision(kept.revision, &kept.data.spec.template, &kept.metadata.annotations))
                .collect()
        }
        _ => {
            let kind = ResourceType::of(object).with_group(object.kind().to_string());
            return Err(Failure::new(format!("no {tool} has been implemented for {kind:?}")));
        }
    };
    revisions.order_by_key(|revision| revision.number);
    Ok(revisions)
}

/// Zero, like none, leaves the choice to the verb.
pub(super) fn revision_flag(args: &Args, flag: &'static str) -> Result<Option<i64>, ParseError> {
    Ok(args.number::<u32>(flag)?.filter(|number| *number > 0).map(i64::from))
}

fn history(args: &Args) -> Parsed {
    let targets = Targets::parse(args, &args.operands)?;
    let wanted = revision_flag(args, "revision")?;
    action(move |session| {
        targets.find(session)?.for_each(session, |session, object| {
            let revisions = revisions(session.cluster, &object, "history viewer")?;
            let cause = |revision: &Revision| revision.annotations.get(keys::CHANGE_CAUSE).cloned();
            let text = match wanted {
                None if revisions.is_empty() => "\nNo rollout history found.".to_owned(),
                None => {
                    let row = |it: &Revision| format!("{}\t{}\n", it.number, cause(it).as_deref().unwrap_or("<none>"));
                    align(&format!("\nREVISION\tCHANGE-CAUSE\n{}", revisions.iter().map(row).collect::<String>()))
                }
                Some(number) => {
                    let revision = revisions.iter().find(|revision| revision.number == number);
                    let revision = revision.ok_or_else(|| Failure::new("unable to find the specified revision"))?;
                    let mut template = revision.template.clone();
                    if let (Object::Deployment(_), Some(cause)) = (&object, cause(revision)) {
                        template.metadata.annotations.insert(keys::CHANGE_CAUSE, cause);
                    }
                    format!("with revision #{number}\n{}", describe_template(&template))
                }
            };
            session.say(format!("{} {text}", full_name(&object.to_json())));
            Ok(())
        })
    })
}

fn undo(args: &Args) -> Parsed {
    let targets = Targets::parse(args, &args.operands)?;
    let wanted = revision_flag(args, "to-revision")?;
    action(move |session| {
        targets.find(session)?.for_each(session, |session, object| roll_back(session, &object, wanted))
    })
}

fn roll_back(session: &mut Session, object: &Object, wanted: Option<i64>) -> Outcome {
    let deployment = object.downcast::<skewlab_api::Deployment>();
    let mut revisions = revisions(session.cluster, object, "rollbacker")?.into_iter();
    let Revision { number, mut template, annotations } = match wanted {
        Some(number) => revisions.find(|revision| revision.number == number),
        None => revisions.nth_back(1),
    }
    .ok_or_else(|| match (wanted, deployment) {
        (Some(number), _) => Failure::new(format!("unable to find specified revision {number} in history")),
        (None, Some(_)) => Failure::new(format!("no rollout history found for deployment {:?}", object.meta().name)),
        (None, None) => Failure::new("no last revision to roll back to"),
    })?;
    let mut json = object.to_json();
    if session.options.dry_run == DryRun::Client {
        return session.report(&json, &describe_template(&template));
    }
    if let Some(deployment) = deployment {
        if deployment.spec.paused {
            return Err(Failure::new(
                "you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again",
            ));
        }
        template.metadata.labels.remove(keys::POD_TEMPLATE_HASH);
    }
    if object.pod_template() == Some(&template) {
        return session
            .report(&json, &format!("skipped rollback (current template already matches revision {number})"));
    }
    *json.at_mut("spec.template") = json!(template);
    if deployment.is_some() {
        // The Deployment takes the revision's annotations, but for those that are its controller's and `apply`'s.
        let stays = |key: &str| key.starts_with("deployment.kubernetes.io/") || key == keys::LAST_APPLIED;
        let own = object.meta().annotations.iter().filter(|(key, _)| stays(key));
        let all = own.chain(annotations.iter().filter(|(key, _)| !stays(key)));
        *json.at_mut("metadata.annotations") = all.map(|(key, value)| (key.as_str(), value.as_str())).collect();
    }
    session.save(json, "rolled back")
}

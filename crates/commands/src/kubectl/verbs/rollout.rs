//! `kubectl rollout`, and those of its verbs that only set a field.

use super::{prelude::*, rollout_history, rollout_status};

pub(super) const VERB: Verb = Verb::new("rollout", "Manage the rollout of Deployments, StatefulSets and DaemonSets")
    .flags(&[targets::FLAGS])
    .subverbs(&[
        rollout_status::VERB,
        rollout_history::HISTORY,
        rollout_history::UNDO,
        editor("restart", "Replace all the pods", |args| edit(args, "restarted", restart)),
        editor("pause", "Stop rolling out changes", |args| edit(args, "paused", |object, _| set_paused(object, true))),
        editor("resume", "Roll out changes again", |args| edit(args, "resumed", |object, _| set_paused(object, false))),
    ]);

const RESTARTED_AT: &str = "kubectl.kubernetes.io/restartedAt";

const fn editor(name: &'static str, summary: &'static str, parse: fn(&Args) -> Parsed) -> Verb {
    Verb::new(name, summary)
        .takes(targets::USAGE, Operands::Objects)
        .flags(&["-o|--output="])
        .runs(Effect::Changes, parse)
}

/// A change may let time pass, and says why if it cannot be made.
type Change = fn(&Object, &mut Cluster) -> Result<Value, &'static str>;

fn edit(args: &Args, done: &'static str, change: Change) -> Parsed {
    let targets = Targets::parse(args, &args.operands)?;
    action(move |session| {
        targets.find_or_say_none(session)?.for_each(session, |session, object| {
            let json = change(&object, session.cluster).map_err(|problem| {
                Failure::new(format!("{} {:?} {problem}", ResourceType::of(&object).full_plural(), object.meta().name))
            })?;
            session.save(json, done)
        })
    })
}

fn restart(object: &Object, cluster: &mut Cluster) -> Result<Value, &'static str> {
    match object {
        Object::Deployment(it) if it.spec.paused => {
            return Err("can't restart paused deployment (run rollout resume first)");
        }
        Object::Deployment(_) | Object::StatefulSet(_) | Object::DaemonSet(_) => {}
        _ => return Err("restarting is not supported"),
    }
    let mut json = object.to_json();
    let annotations = json.at_mut("spec.template.metadata.annotations").fields_mut();
    // Steps take no time to type, but two restarts in one second would be the same template.
    if annotations.get(RESTARTED_AT) == Some(&json!(cluster.now())) {
        cluster.sleep(std::time::Duration::from_secs(1));
    }
    annotations.insert(RESTARTED_AT.to_owned(), json!(cluster.now()));
    Ok(json)
}

fn set_paused(object: &Object, paused: bool) -> Result<Value, &'static str> {
    let Object::Deployment(deployment) = object else {
        return Err(if paused { "pausing is not supported" } else { "resuming is not supported" });
    };
    if deployment.spec.paused == paused {
        return Err(if paused { "is already paused" } else { "is not paused" });
    }
    let mut json = object.to_json();
    *json.at_mut("spec.paused") = paused.into();
    Ok(json)
}

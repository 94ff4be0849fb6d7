//! `kubectl rollout status`

use std::time::Duration;

use Progress::*;
use skewlab_api::{DaemonSet, Deployment, ObjectId, StatefulSet, StrategyType, keys};

use super::{prelude::*, rollout_history::revision_flag};
use crate::kubectl::client::TIMED_OUT;

pub(super) const VERB: Verb = Verb::new("status", "Follow a rollout until it is done")
    .takes(targets::USAGE, Operands::Objects)
    .flags(&["-w|--watch --timeout= --revision="])
    .runs(Effect::Waits, parse);

#[derive(PartialEq)]
enum Progress {
    Waiting(String),
    Done(String),
    Failed(String),
}

struct Watch {
    follows: bool,
    timeout: Option<Duration>,
    revision: Option<i64>,
}

fn parse(args: &Args) -> Parsed {
    let targets = Targets::parse(args, &args.operands)?;
    let revision = revision_flag(args, "revision")?;
    let watch = Watch { follows: !args.is_off("watch"), timeout: args.timeout()?, revision };
    action(move |session| {
        targets.find_or_say_none(session)?.for_each(session, |session, object| watch.run(session, &object))
    })
}

impl Watch {
    fn run(&self, session: &mut Session, object: &Object) -> Outcome {
        let (id, deadline) = (object.id(), session.deadline(self.timeout));
        loop {
            let seen = self.progress(session.cluster, &id);
            match &seen {
                Failed(problem) => return Err(Failure::new(problem)),
                Waiting(line) | Done(line) => session.say(line),
            }
            if !self.follows || matches!(seen, Done(_)) {
                return Ok(());
            }
            let has_moved = |cluster: &Cluster| self.progress(cluster, &id) != seen;
            // The progress deadline comes on top of the usual patience.
            let has_waited = deadline.is_none()
                && session.wait(session.deadline(Some(progress_deadline(object))), has_moved).is_ok();
            if !has_waited {
                session.wait(deadline, has_moved).map_err(|expiry| expiry.failure(TIMED_OUT, "the rollout"))?;
            }
        }
    }

    fn progress(&self, cluster: &Cluster, id: &ObjectId) -> Progress {
        match cluster.store().get(id) {
            Some(Object::Deployment(it)) => deployment(&it, self.revision),
            Some(Object::StatefulSet(it)) => stateful_set(&it),
            Some(Object::DaemonSet(it)) => daemon_set(&it),
            Some(_) => Failed(format!("no status viewer has been implemented for {}", id.kind)),
            None => Failed("object has been deleted".to_owned()),
        }
    }
}

/// A stuck Deployment is not waited on for ever: its progress deadline ends the command.
fn progress_deadline(object: &Object) -> Duration {
    let running = object.downcast::<Deployment>().filter(|deployment| !deployment.spec.paused);
    let deadline = running.and_then(|it| it.spec.progress_deadline_seconds).filter(|seconds| *seconds < i32::MAX);
    Duration::from_secs(deadline.unwrap_or(0).unsigned_abs().into())
}

fn deployment(deployment: &Deployment, revision: Option<i64>) -> Progress {
    let (name, status) = (&deployment.metadata.name, &deployment.status);
    let (wanted, updated) = (deployment.spec.replicas.unsigned_abs(), status.updated_replicas);
    let running = deployment.metadata.annotations.value(keys::REVISION).unwrap_or("0");
    let waiting = |what: String| Waiting(format!("Waiting for deployment {name:?} rollout to finish: {what}..."));
    if let Some(revision) = revision.filter(|revision| revision.to_string() != running) {
        Failed(format!("desired revision ({revision}) is different from the running revision ({running})"))
    } else if status.observed_generation < deployment.metadata.generation {
        Waiting("Waiting for deployment spec update to be observed...".to_owned())
    } else if status.conditions.find("Progressing").is_some_and(|it| it.reason == "ProgressDeadlineExceeded") {
        Failed(format!("deployment {name:?} exceeded its progress deadline"))
    } else if updated < wanted {
        waiting(format!("{updated} out of {wanted} new replicas have been updated"))
    } else if status.replicas > updated {
        waiting(format!("{} old replicas are pending termination", status.replicas - updated))
    } else if status.available_replicas < updated {
        waiting(format!("{} of {updated} updated replicas are available", status.available_replicas))
    } else {
        Done(format!("deployment {name:?} successfully rolled out"))
    }
}

fn not_rolling() -> Progress {
    Failed("rollout status is only available for RollingUpdate strategy type".to_owned())
}

fn daemon_set(set: &DaemonSet) -> Progress {
    let (name, status) = (&set.metadata.name, &set.status);
    let (wanted, updated) = (status.desired_number_scheduled.unsigned_abs(), status.updated_number_scheduled);
    let waiting = |what: String| Waiting(format!("Waiting for daemon set {name:?} rollout to finish: {what}..."));
    if set.spec.update_strategy.r#type != StrategyType::RollingUpdate {
        not_rolling()
    } else if status.observed_generation < set.metadata.generation {
        Waiting("Waiting for daemon set spec update to be observed...".to_owned())
    } else if updated < wanted {
        waiting(format!("{updated} out of {wanted} new pods have been updated"))
    } else if status.number_available < wanted {
        waiting(format!("{} of {wanted} updated pods are available", status.number_available))
    } else {
        Done(format!("daemon set {name:?} successfully rolled out"))
    }
}

fn stateful_set(set: &StatefulSet) -> Progress {
    let (strategy, status) = (&set.spec.update_strategy, &set.status);
    let (wanted, updated, revision) =
        (set.spec.replicas.unsigned_abs(), status.updated_replicas, &status.update_revision);
    let to_update = wanted.saturating_sub(strategy.partition().unsigned_abs());
    if strategy.r#type != StrategyType::RollingUpdate {
        not_rolling()
    } else if status.observed_generation < set.metadata.generation {
        Waiting("Waiting for statefulset spec update to be observed...".to_owned())
    } else if status.ready_replicas < wanted {
        Waiting(format!("Waiting for {} pods to be ready...", wanted - status.ready_replicas))
    } else if strategy.rolling_update.is_some() && updated < to_update {
        Waiting(format!(
            "Waiting for partitioned roll out to finish: {updated} out of {to_update} new pods have been updated..."
        ))
    } else if strategy.rolling_update.is_some() {
        Done(format!("partitioned roll out complete: {updated} new pods have been updated..."))
    } else if *revision != status.current_revision {
        Waiting(format!("waiting for statefulset rolling update to complete {updated} pods at revision {revision}..."))
    } else {
        Done(format!("statefulset rolling update complete {} pods at revision {revision}...", status.current_replicas))
    }
}

//! `kubectl drain`

mod choice;

use std::{rc::Rc, time::Duration};

use skewlab_api::sorting::Sort;
use skewlab_api::{Key, LabelSelector, Pod, Resource, Timestamp};

use super::{cordon, prelude::*};
use crate::{
    kubectl::{client::is_gone, selectors},
    session::{Expiry, PATIENCE},
};
use skewlab_api::duration;
use skewlab_sim::{ApiError, DeleteOptions};

pub(super) const VERB: Verb = Verb::new("drain", "Cordon nodes and evict their pods, within their budgets")
    .takes(cordon::USAGE, Operands::Nodes)
    .flags(&[
        "--ignore-daemonsets --delete-emptydir-data --force --grace-period= --timeout= --disable-eviction \
         --pod-selector= --skip-wait-for-delete-timeout= -l|--selector=",
        DRY_RUN,
    ])
    .runs(Effect::Changes, parse);

const RETRY_AFTER: Duration = Duration::from_secs(5);
/// How many of a pod's refusals are printed. Ten minutes of them would bury the rest.
const REFUSALS_SHOWN: u32 = 4;

struct Drain {
    ignore_daemon_sets: bool,
    delete_empty_dirs: bool,
    force: bool,
    evicts: bool,
    grace_seconds: Option<i64>,
    timeout: Option<Duration>,
    /// Pods that have been due to go for longer than this many seconds are not waited for.
    skip_after: Option<i64>,
    pod_selector: LabelSelector,
}

/// A pod on its way off the node.
struct Departure {
    pod: Object,
    is_accepted: bool,
    refusals: u32,
}

fn parse(args: &Args) -> Parsed {
    let nodes = cordon::parse_nodes(args)?;
    let drain = Drain {
        ignore_daemon_sets: args.is_on("ignore-daemonsets"),
        delete_empty_dirs: args.is_on("delete-emptydir-data"),
        force: args.is_on("force"),
        evicts: !args.is_on("disable-eviction"),
        grace_seconds: args.grace_period()?,
        timeout: args.timeout()?,
        skip_after: args.number("skip-wait-for-delete-timeout")?.filter(|seconds| *seconds > 0),
        pod_selector: selectors::parse_labels(args.value("pod-selector").unwrap_or(""))?,
    };
    action(move |session| {
        let nodes = cordon::set_unschedulable(session, &nodes, true)?;
        drain.run(session, &nodes)
    })
}

impl Drain {
    fn run(&self, session: &mut Session, nodes: &[Object]) -> Outcome {
        let (mut pending, mut all_errors) = (String::new(), Vec::new());
        for node in nodes {
            let name = &node.meta().name;
            match self.choose_pods(session, name).and_then(|pods| self.remove(session, name, pods)) {
                Ok(()) => session.report(&node.to_json(), "drained")?,
                Err(errors) => {
                    let cause = as_one(&errors);
                    session.say(format!(
                        "error: unable to drain node {name:?} due to error: {cause}, continuing command..."
                    ));
                    pending.push_str(&format!("\n {name}"));
                    all_errors.extend(errors);
                }
            }
        }
        if all_errors.is_empty() {
            return Ok(());
        }
        Err(Failure(format!("There are pending nodes to be drained:{pending}\n{}", all_errors.join("\n"))))
    }

    fn is_overdue(&self, due: Option<Timestamp>, now: Timestamp) -> bool {
        due.zip(self.skip_after).is_some_and(|(due, seconds)| due.plus_seconds(seconds) < now)
    }

    /// kubectl asks for all the pods at once, and again every five seconds for those that a budget protects.
    fn remove(&self, session: &mut Session, node: &str, mut pods: Vec<Rc<Pod>>) -> Result<(), Vec<String>> {
        if session.is_dry_run() {
            let asks_server = self.evicts && session.options.dry_run == DryRun::Server;
            let allowed: Vec<_> =
                pods.extract_if(.., |pod| !(asks_server && is_protected(session.cluster, pod))).collect();
            allowed.iter().for_each(|pod| Self::announce(session, &pod.key()));
        }
        let departure = |pod: &Rc<Pod>| Departure { pod: Object::Pod(pod.clone()), is_accepted: false, refusals: 0 };
        let mut leaving: Vec<_> = pods.iter().map(departure).collect();
        let mut errors = Vec::new();
        let mut deadline = session.cluster.now() + self.timeout.unwrap_or(PATIENCE);
        while !leaving.is_empty() && session.cluster.now() < deadline {
            let (asked, position) = (session.cluster.now(), session.cluster.store().log().len());
            session.cluster.shuffle(&mut leaving);
            leaving.retain_mut(|departure| self.ask(session, departure).map_err(|error| errors.push(error)).is_ok());
            self.skip_idle_rounds(session, &leaving, position, deadline);
            let rounds = session.cluster.now().since(asked).as_millis().div_ceil(RETRY_AFTER.as_millis()).max(1);
            let next_round = asked + RETRY_AFTER.saturating_mul(rounds.try_into().unwrap_or(u32::MAX));
            let is_retrying = leaving.iter().any(|departure| !departure.is_accepted);
            let until = if is_retrying { next_round } else { next_round.min(deadline) };
            if self.watch(session, &mut leaving, until) && self.timeout.is_none() {
                deadline = session.cluster.now() + PATIENCE;
            }
        }
        leaving.order_by_key(|departure| departure.pod.id());
        errors.extend(leaving.iter().map(|departure| self.give_up(session, departure)));
        if errors.is_empty() {
            return Ok(());
        }
        session.say(format!("There are pending pods in node {node:?} when an error occurred: {}", as_one(&errors)));
        for pod in pods {
            if !is_gone(session.cluster, &Object::Pod(pod.clone())) {
                session.say(format!("pod/{}", pod.metadata.name));
            }
        }
        Err(errors)
    }

    /// While the cluster stays as it was at `position`, further rounds would get the same answers and print nothing.
    fn skip_idle_rounds(&self, session: &mut Session, leaving: &[Departure], position: usize, deadline: Timestamp) {
        let is_quiet = |each: &Departure| {
            if each.is_accepted { self.skip_after.is_none() } else { each.refusals > REFUSALS_SHOWN }
        };
        if !leaving.is_empty() && leaving.iter().all(is_quiet) {
            session.wait(Some(deadline), |cluster| cluster.store().log().len() != position).ok();
        }
    }

    fn announce(session: &mut Session, pod: &Key) {
        session.say(format!("evicting pod {pod}{}", session.options.dry_run.suffix()));
    }

    /// Fails if asking again would be of no use.
    fn ask(&self, session: &mut Session, departure: &mut Departure) -> Result<(), String> {
        if departure.is_accepted {
            return Ok(());
        }
        let id = departure.pod.id();
        let is_shown = departure.refusals < REFUSALS_SHOWN;
        let answer = if self.evicts {
            session.cluster.evict(&id.key, self.grace_seconds)
        } else {
            session.cluster.delete(&id, DeleteOptions { grace_seconds: self.grace_seconds, ..DeleteOptions::default() })
        };
        if self.evicts && (is_shown || answer.is_ok()) {
            Self::announce(session, &id.key);
        }
        match answer {
            Ok(()) | Err(ApiError::NotFound(_)) => departure.is_accepted = true,
            Err(error @ ApiError::TooManyRequests(_)) => {
                if is_shown {
                    session.say(format!("{} (will retry after 5s): {error}", eviction_error(&departure.pod)));
                } else if departure.refusals == REFUSALS_SHOWN {
                    session.say(format!("Note: further refusals of pod {} are not shown.", id.key));
                }
                departure.refusals = departure.refusals.saturating_add(1);
            }
            Err(error) => return Err(format!("{}: {error}", eviction_error(&departure.pod))),
        }
        Ok(())
    }

    /// Reports the pods that go before `until`, and returns whether any did.
    fn watch(&self, session: &mut Session, leaving: &mut Vec<Departure>, until: Timestamp) -> bool {
        let count = leaving.len();
        let has_left = |cluster: &Cluster, Departure { pod, is_accepted, .. }: &Departure| {
            let due = || cluster.store().get(&pod.id()).and_then(|pod| pod.meta().deletion_timestamp);
            *is_accepted && (is_gone(cluster, pod) || self.is_overdue(due(), cluster.now()))
        };
        while !leaving.is_empty()
            && session.wait(Some(until), |cluster| leaving.iter().any(|each| has_left(cluster, each))).is_ok()
        {
            let left: Vec<_> = leaving.extract_if(.., |each| has_left(session.cluster, each)).collect();
            for Departure { pod, .. } in left {
                if is_gone(session.cluster, &pod) {
                    session.say(format!("pod/{} {}", pod.meta().name, if self.evicts { "evicted" } else { "deleted" }));
                }
            }
        }
        leaving.len() < count
    }

    fn give_up(&self, session: &mut Session, Departure { pod, is_accepted, .. }: &Departure) -> String {
        let meta = pod.meta();
        let cause = match self.timeout {
            Some(_) if *is_accepted => "context deadline exceeded".to_owned(),
            Some(timeout) => format!("global timeout reached: {}", duration::exact(timeout)),
            None if *is_accepted => Expiry::patience_lost("it to stop"),
            None => Expiry::patience_lost("its disruption budget"),
        };
        if *is_accepted {
            return format!(
                "error when waiting for pod {:?} in namespace {:?} to terminate: {cause}",
                meta.name, meta.namespace
            );
        }
        if self.timeout.is_some() {
            Self::announce(session, &meta.key());
        }
        format!("{}: {cause}", eviction_error(pod))
    }
}

/// Whether the pod's eviction would be refused. A dry run spends no budget, so each pod is tried on a fresh copy.
fn is_protected(cluster: &Cluster, pod: &Pod) -> bool {
    cluster.has_budget(pod) && cluster.clone().evict(&pod.key(), None).is_err()
}

fn eviction_error(pod: &Object) -> String {
    format!("error when evicting pods/{:?} -n {:?}", pod.meta().name, pod.meta().namespace)
}

fn as_one(errors: &[String]) -> String {
    if let [only] = errors { only.clone() } else { format!("[{}]", errors.join(", ")) }
}

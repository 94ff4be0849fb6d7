//! A release's hooks: one at a time, each to its end.

use std::{collections::VecDeque, time::Duration};

use serde_json::Value;
use skewlab_api::{
    Labels, ObjectId, Timestamp,
    hook::{Deletion, Hook},
    json::Json,
    sorting::Sort,
};
use skewlab_sim::{Cluster, DeleteOptions};

const TIMED_OUT: &str = "timed out waiting for the condition";

/// The hooks of one event, such as `pre-install`.
#[derive(Default)]
pub(super) struct Hooks {
    event: String,
    waiting: VecDeque<Value>,
    /// The first of those, once it has been created.
    running: Option<ObjectId>,
    /// When its turn came.
    since: Timestamp,
    /// Those that go when all have succeeded.
    disposable: Vec<ObjectId>,
}

fn ask<T: Default>(object: &Value, question: impl FnOnce(Hook) -> T) -> T {
    let annotations: Labels =
        object["metadata"]["annotations"].entries().map(|(key, value)| (key, value.text())).collect();
    Hook::of_helm(&annotations).map(question).unwrap_or_default()
}

pub(super) fn is_hook(object: &Value) -> bool {
    ask(object, |_| true)
}

impl Hooks {
    pub fn of(hooks: &[Value], event: String, now: Timestamp) -> Self {
        // Helm 2's name for a test still counts.
        let is_due = |hook: Hook| hook.runs_at(&event) || (event == "test" && hook.runs_at("test-success"));
        let mut due = Vec::from_iter(hooks.iter().filter(|object| ask(object, is_due)).cloned());
        due.order_by_key(|object| (ask(object, |hook| hook.weight()), object["metadata"]["name"].text()));
        Self { event, waiting: due.into(), since: now, ..Self::default() }
    }

    /// The outcome, once there is one. Each hook has the whole timeout to itself.
    ///
    /// Follows `Configuration.execHook`.
    pub fn poll(&mut self, cluster: &mut Cluster, timeout: Duration) -> Option<Result<(), String>> {
        while let Some(hook) = self.waiting.pop_front() {
            let is_overdue = cluster.now().since(self.since) >= timeout;
            let Some(outcome) = self.run(cluster, &hook).or(is_overdue.then(|| Err(TIMED_OUT.to_owned()))) else {
                self.waiting.push_front(hook);
                return None;
            };
            let deletion = if outcome.is_ok() { Deletion::Succeeded } else { Deletion::Failed };
            self.disposable.extend(self.running.take().filter(|_| ask(&hook, |hook| hook.is_deleted(deletion))));
            self.since = cluster.now();
            if let Err(why) = outcome {
                self.waiting.clear();
                self.clean_up(cluster);
                return Some(Err(self.failure(why)));
            }
        }
        self.clean_up(cluster);
        Some(Ok(()))
    }

    fn run(&mut self, cluster: &mut Cluster, hook: &Value) -> Option<Result<(), String>> {
        if self.running.is_none() {
            if ask(hook, |hook| hook.is_deleted(Deletion::BeforeCreation)) {
                cluster.delete(&hook.id(), DeleteOptions::default()).ok();
                cluster.work();
                if cluster.store().get(&hook.id()).is_some() {
                    return None;
                }
            }
            match cluster.create(hook.clone()) {
                Ok(object) => self.running = Some(object.id()),
                Err(error) => return Some(Err(format!("warning: Hook {} failed: {error}", self.event))),
            }
            cluster.work();
        }
        // Helm takes a hook that is deleted under it to be done.
        cluster.store().get(self.running.as_ref()?).map_or(Some(Ok(())), |object| object.hook_outcome())
    }

    fn clean_up(&mut self, cluster: &mut Cluster) {
        for id in self.disposable.drain(..) {
            cluster.delete(&id, DeleteOptions::default()).ok();
        }
    }

    fn failure(&self, why: String) -> String {
        match self.event.split_once('-') {
            Some((_, "install")) => format!("failed {}: {why}", self.event),
            Some((_, "upgrade")) => format!("{} hooks failed: {why}", self.event),
            _ => why,
        }
    }
}

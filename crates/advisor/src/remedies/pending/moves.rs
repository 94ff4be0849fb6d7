//! Making room for a Pending pod by moving the pods that are in its way.
//!
//! Kubernetes cannot move a pod. It is deleted while every node where its replacement would be in the way is cordoned.
//! A move is proposed only if it works wherever else the scheduler puts that replacement.

use std::{collections::BTreeSet, rc::Rc};

use skewlab_api::{
    CPU, Kind, MEMORY, Node, Pod, Resource, Str, Taint, TaintEffect, WhenUnsatisfiable, amount_of,
    karpenter::DO_NOT_DISRUPT, keys, sorting::Sort,
};
use skewlab_commands::quote;
use skewlab_phrase::{Arg, Phrase, phrase};
use skewlab_scheduler::{Reason, Scheduler, Trial};
use skewlab_sim::autoscaler::SAFE_TO_EVICT;

use super::{Case, Miss, Remedy};
use crate::{
    kubectl::named,
    load::workload_of,
    remedies::Edit,
    survey::{Survey, Workload},
};

const MOST_MOVED: usize = 4;
const MOST_CORDONED: usize = 8;
/// Of the nodes that would do once pods have left, so many are looked at.
const NODES_WEIGHED: usize = 16;
/// A pod with more places to go than this cannot have them all taken by the others that move.
const PLACES_FOLLOWED: usize = MOST_MOVED + 1;
/// How many moves are proposed, should the re-run refute the mildest.
const PROPOSED: usize = 2;
const PATIENCE: &str = "--timeout=10m";

/// The pods that have to go so that one Pending pod fits on a node.
struct Clearing<'c> {
    node: &'c Rc<Node>,
    movers: Vec<Rc<Pod>>,
}

struct Planner<'c> {
    case: &'c Case<'c>,
    trial: Trial<'c>,
    /// The pod that was asked about, and those of its workload that have to be placed with it.
    waiting: Vec<&'c Rc<Pod>>,
}

impl Case<'_> {
    /// The mildest first.
    pub(super) fn moves(&self) -> Vec<Remedy> {
        let mut waiting = vec![self.pod];
        if self.workload.id.kind != Kind::StatefulSet {
            waiting.extend(self.workload.pending().filter(|pod| pod.key() != self.pod.key()));
        }
        if waiting.len() > MOST_MOVED || !self.misses.iter().any(is_only_crowded) {
            return Vec::new();
        }
        let store = self.survey.store;
        let scheduler = Scheduler::of(self.survey.run.cluster().scheduler().profiles().clone(), store);
        let mut planner = Planner { case: self, trial: Trial::new(&scheduler, store, |_| true), waiting };
        let firsts = planner.clearings(self.pod);
        firsts.into_iter().filter_map(|first| planner.remedy(first)).take(PROPOSED).collect()
    }
}

fn is_only_crowded(miss: &Miss) -> bool {
    !miss.node.down && !miss.reasons.is_empty() && miss.reasons.iter().all(Reason::yields_to_preemption)
}

impl<'c> Planner<'c> {
    fn survey(&self) -> &'c Survey<'c> {
        self.case.survey
    }

    /// The mildest first.
    fn clearings(&mut self, pod: &Rc<Pod>) -> Vec<Clearing<'c>> {
        let crowded = self.case.misses.iter().filter(|miss| is_only_crowded(miss));
        let mut all = Vec::from_iter(crowded.filter_map(|miss| self.clear(pod, miss)).take(NODES_WEIGHED));
        let survey = self.survey();
        all.order_by_key(|it| (it.movers.iter().map(|pod| harm(survey, pod)).max(), it.movers.len()));
        all
    }

    /// One pod if one will do. Otherwise all that can go, less each that is not needed, the smallest first.
    fn clear(&mut self, pod: &Rc<Pod>, miss: &Miss<'c>) -> Option<Clearing<'c>> {
        let (survey, node) = (self.survey(), miss.node);
        let mut candidates = self.near(miss);
        if !self.fits_without(pod, node, &candidates) {
            return None;
        }
        candidates.retain(|mover| self.has_place(mover));
        candidates.order_by_key(|mover| (harm(survey, mover), size(mover)));
        if let Some(only) = candidates.iter().find(|mover| self.fits_without(pod, node, std::slice::from_ref(mover))) {
            return Some(Clearing { node, movers: vec![only.clone()] });
        }
        candidates.order_by_key(|mover| (std::cmp::Reverse(harm(survey, mover)), size(mover)));
        let mut movers = candidates.clone();
        for spared in &candidates {
            let rest = Vec::from_iter(movers.iter().filter(|mover| !Rc::ptr_eq(mover, spared)).cloned());
            if self.fits_without(pod, node, &rest) {
                movers = rest;
            }
        }
        (movers.len() <= MOST_MOVED && self.fits_without(pod, node, &movers)).then_some(Clearing { node, movers })
    }

    /// The movable pods on the node, and those elsewhere that anti-affinity may set against the pod.
    fn near(&self, miss: &Miss) -> Vec<Rc<Pod>> {
        let survey = self.survey();
        let objects = |pod: &Pod, on: &Node| {
            let is_in = |key: &Str, domain: &Str| on.metadata.labels.get(key) == Some(domain);
            miss.reasons.iter().any(|reason| match reason {
                Reason::Repelled { term, domain } => {
                    is_in(&term.topology_key, domain)
                        && term.label_selector.as_ref().is_some_and(|it| it.matches(&pod.metadata.labels))
                }
                Reason::Unwelcome { key, domain } => is_in(key, domain) && repelling_keys(pod).any(|own| own == key),
                _ => false,
            })
        };
        let is_repelled =
            miss.reasons.iter().any(|it| matches!(it, Reason::Repelled { .. } | Reason::Unwelcome { .. }));
        let mut pods = self.trial.pods_on(&miss.node.metadata.name);
        for other in survey.store.nodes.iter().filter(|other| is_repelled && !Rc::ptr_eq(other, miss.node)) {
            pods.extend(self.trial.pods_on(&other.metadata.name).into_iter().filter(|pod| objects(pod, other)));
        }
        pods.retain(|pod| self.is_movable(pod));
        pods
    }

    /// Whether a controller replaces it, a cordon keeps the replacement away, and nobody has asked that it stay.
    fn is_movable(&self, pod: &Pod) -> bool {
        use Kind::{Deployment, ReplicaSet, ReplicationController, Rollout, StatefulSet};
        let (store, annotations) = (self.survey().store, &pod.metadata.annotations);
        let owner = workload_of(store, pod);
        let mut budgets = store.budgets.in_namespace(&pod.metadata.namespace).filter(|budget| budget.covers(pod));
        matches!(owner.kind, Deployment | Rollout | ReplicaSet | ReplicationController | StatefulSet)
            // Where a replica just like it could go, it could go itself.
            && (owner != self.case.workload.id || owner.kind == StatefulSet)
            && pod.is_active()
            && pod.is_ready()
            && !Taint::new(keys::TAINT_UNSCHEDULABLE, TaintEffect::NoSchedule).is_tolerated_by(&pod.spec.tolerations)
            && annotations.value(SAFE_TO_EVICT) != Some("false")
            && annotations.value(DO_NOT_DISRUPT) != Some("true")
            && budgets.all(|budget| budget.status.disruptions_allowed > 0)
    }

    /// Answers a question about the cluster without these pods, and then puts everything back.
    fn without<T>(&mut self, pods: &[Rc<Pod>], question: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.trial.checkpoint();
        pods.iter().for_each(|pod| self.trial.take_off(pod));
        let answer = question(self);
        self.trial.revert(before);
        answer
    }

    /// Likewise, with the pod on a node.
    fn with<T>(&mut self, pod: &Pod, node: &Str, question: impl FnOnce(&mut Self) -> T) -> T {
        self.without(&[], |this| {
            this.trial.place(pod, node);
            question(this)
        })
    }

    fn fits_without(&mut self, pod: &Rc<Pod>, node: &Node, movers: &[Rc<Pod>]) -> bool {
        self.without(movers, |this| this.trial.check(pod, &node.metadata.name).is_ok())
    }

    fn has_place(&mut self, mover: &Rc<Pod>) -> bool {
        let closed = BTreeSet::from_iter(&mover.node);
        self.without(std::slice::from_ref(mover), |this| this.places(mover, &closed).next().is_some())
    }

    /// The open nodes that would take its replacement.
    fn places(&self, mover: &Rc<Pod>, closed: &BTreeSet<&Str>) -> impl Iterator<Item = &'c Str> {
        let names = self.survey().store.nodes.iter().map(|node| &node.metadata.name);
        let mut open = names.filter(|name| !closed.contains(name)).map(|name| (name, name));
        std::iter::from_fn(move || self.trial.first_fit(mover, &mut open))
    }

    fn remedy(&mut self, first: Clearing<'c>) -> Option<Remedy> {
        let clearings = self.with_the_rest(first, 0)?;
        let mut movers = Vec::from_iter(clearings.iter().flat_map(|clearing| clearing.movers.clone()));
        let targets = Vec::from_iter(clearings.iter().map(|clearing| clearing.node));
        if movers.len() > MOST_MOVED {
            return None;
        }
        let cordoned = self.without(&movers.clone(), |this| {
            let closed = this.nodes_to_cordon(&movers, &targets);
            let closed_names = BTreeSet::from_iter(&closed);
            movers.order_by_key(|mover| this.places(mover, &closed_names).take(PLACES_FOLLOWED).count());
            let works = closed.len() <= MOST_CORDONED
                && this.always_lands(&movers, &closed_names, &targets)
                && !this.has_rival(&targets);
            works.then_some(closed)
        })?;
        Some(remedy_of(self.survey(), &movers, &cordoned))
    }

    /// The clearing for the waiting pod at this index, and one for each after it.
    fn with_the_rest(&mut self, clearing: Clearing<'c>, index: usize) -> Option<Vec<Clearing<'c>>> {
        let (pod, next) = (self.waiting[index], self.waiting.get(index + 1).copied());
        let Some(next) = next else { return Some(vec![clearing]) };
        let rest = self.without(&clearing.movers, |this| {
            this.with(pod, &clearing.node.metadata.name, |this| {
                let own = match this.trial.check(next, &clearing.node.metadata.name) {
                    Ok(()) => Clearing { node: clearing.node, movers: Vec::new() },
                    Err(_) => this.clearings(next).into_iter().next()?,
                };
                this.with_the_rest(own, index + 1)
            })
        })?;
        Some([clearing].into_iter().chain(rest).collect())
    }

    /// Whether each waiting pod fits on its node.
    fn all_fit(&mut self, targets: &[&Rc<Node>]) -> bool {
        self.without(&[], |this| {
            this.waiting.iter().zip(targets).all(|(pod, node)| {
                let fits = this.trial.check(pod, &node.metadata.name).is_ok();
                this.trial.place(pod, &node.metadata.name);
                fits
            })
        })
    }

    /// The nodes that the pods leave, and any other from which a replacement would still be in the way.
    fn nodes_to_cordon(&mut self, movers: &[Rc<Pod>], targets: &[&Rc<Node>]) -> BTreeSet<Str> {
        let pod = self.case.pod;
        let spreads = pod.spec.topology_spread_constraints.iter();
        let spreads = spreads.filter(|it| it.when_unsatisfiable == WhenUnsatisfiable::DoNotSchedule);
        let repelling = movers.iter().chain([pod]).flat_map(|pod| repelling_keys(pod));
        let keys = BTreeSet::from_iter(repelling.chain(spreads.map(|it| &it.topology_key)));
        let is_beside = |node: &Node, target: &Node| {
            let shares = |key: &&Str| node.metadata.labels.get(key) == target.metadata.labels.get(key);
            node.metadata.name == target.metadata.name || keys.iter().any(shares)
        };
        let mut closed = BTreeSet::from_iter(movers.iter().filter_map(|mover| mover.node.clone()));
        for node in self.survey().store.nodes.iter().filter(|node| targets.iter().any(|it| is_beside(node, it))) {
            let name = &node.metadata.name;
            let spoils = |mover: &Rc<Pod>| {
                self.trial.check(mover, name).is_ok() && !self.with(mover, name, |this| this.all_fit(targets))
            };
            if closed.len() <= MOST_CORDONED && movers.iter().any(spoils) {
                closed.insert(name.clone());
            }
        }
        // One that is cordoned already has to stay so.
        closed.retain(|name| self.survey().store.nodes.named(name).is_some_and(|node| !node.spec.unschedulable));
        closed
    }

    /// Whether each replacement finds a node and the waiting pods then fit, whichever nodes the earlier ones took.
    fn always_lands(&mut self, movers: &[Rc<Pod>], closed: &BTreeSet<&Str>, targets: &[&Rc<Node>]) -> bool {
        let Some((mover, later)) = movers.split_first() else { return self.all_fit(targets) };
        let places = Vec::from_iter(self.places(mover, closed).take(PLACES_FOLLOWED));
        !places.is_empty()
            && places.into_iter().all(|node| self.with(mover, node, |this| this.always_lands(later, closed, targets)))
    }

    /// Whether another Pending pod, which the queue may put first, could take the room.
    fn has_rival(&mut self, targets: &[&Rc<Node>]) -> bool {
        let Case { survey, workload, pod, .. } = self.case;
        let others = survey.workloads.iter().filter(|other| other.id != workload.id).flat_map(Workload::pending);
        others.filter(|other| other.priority() >= pod.priority()).any(|other| {
            targets.iter().map(|node| &node.metadata.name).any(|node| {
                self.trial.check(other, node).is_ok() && !self.with(other, node, |this| this.all_fit(targets))
            })
        })
    }
}

/// The topology keys of its required anti-affinity.
fn repelling_keys(pod: &Pod) -> impl Iterator<Item = &Str> {
    let side = pod.spec.affinity.as_ref().and_then(|affinity| affinity.pod_anti_affinity.as_ref());
    side.into_iter().flat_map(|side| &side.required).map(|term| &term.topology_key)
}

fn is_alone(survey: &Survey, pod: &Pod) -> bool {
    let workload = survey.workload(&workload_of(survey.store, pod));
    workload.is_none_or(|workload| workload.pods.iter().filter(|pod| pod.is_ready()).count() < 2)
}

/// It is worst to stop a workload's only pod, then one that has state, then one of high priority.
fn harm(survey: &Survey, pod: &Pod) -> (bool, bool, i32) {
    let has_state = pod.claims().next().is_some() || workload_of(survey.store, pod).kind == Kind::StatefulSet;
    (is_alone(survey, pod), has_state, pod.priority())
}

fn size(pod: &Pod) -> (i64, i64) {
    let requests = pod.spec.requests();
    (amount_of(&requests, CPU).milli(), amount_of(&requests, MEMORY).value())
}

fn remedy_of(survey: &Survey, movers: &[Rc<Pod>], cordoned: &BTreeSet<Str>) -> Remedy {
    let nodes = Vec::from_iter(cordoned.iter().map(|name| quote(name))).join(" ");
    let on_nodes = |verb: &str| (!cordoned.is_empty()).then(|| format!("kubectl {verb} {nodes}"));
    let moves = movers.iter().flat_map(|mover| replace(survey, mover));
    let commands = on_nodes("cordon").into_iter().chain(moves).chain(on_nodes("uncordon"));
    let from = BTreeSet::from_iter(movers.iter().filter_map(|mover| mover.node.as_ref()));
    let title = phrase!("fix-move", pods = keys_of(movers.iter()), nodes = Arg::list(from));

    let alone = Vec::from_iter(movers.iter().filter(|mover| is_alone(survey, mover)));
    let has_scratch = |mover: &&Rc<Pod>| mover.spec.volumes.iter().any(|volume| volume.source("emptyDir").is_some());
    let scratch = Vec::from_iter(movers.iter().filter(has_scratch));
    let cordon = phrase!("cost-move", count = cordoned.len(), nodes = Arg::list(cordoned));
    let mut cost = if cordoned.is_empty() { phrase!("cost-none") } else { cordon };
    let mut add = |more: Phrase| cost = Remedy::both_costs(cost.clone(), more);
    if !alone.is_empty() {
        add(phrase!("cost-move-alone", count = alone.len(), pods = keys_of(alone.into_iter())));
    }
    if !scratch.is_empty() {
        add(phrase!("cost-move-scratch", pods = keys_of(scratch.into_iter())));
    }
    Remedy::new(title, cost, commands.map(Edit::Command).collect())
}

fn keys_of<'p>(pods: impl Iterator<Item = &'p Rc<Pod>>) -> Arg {
    Arg::list(pods.map(|pod| pod.key().to_string()))
}

/// Deletes the pod, and waits until its replacement is ready. Only then may the node be opened again.
fn replace(survey: &Survey, pod: &Pod) -> Vec<String> {
    let (itself, owner) = (named("pod", &pod.key()), workload_of(survey.store, pod));
    let mut commands = vec![format!("kubectl delete {itself}")];
    let wait = |what: &str, goal: &str| format!("kubectl wait {what} --for={goal} {PATIENCE}");
    match owner.kind {
        Kind::StatefulSet => commands.extend([wait(&itself, "create"), wait(&itself, "condition=Ready")]),
        Kind::Deployment if survey.store.get(&owner).is_some() => {
            commands.push(format!("kubectl rollout status {} {PATIENCE}", named("deployment", &owner.key)));
        }
        _ => {
            let set = survey.store.controller_of(&pod.metadata);
            let labels = set.as_ref().and_then(|set| set.pod_template()).map_or(&pod.metadata, |it| &it.metadata);
            let selector = Vec::from_iter(labels.labels.iter().map(|(key, value)| format!("{key}={value}"))).join(",");
            let pods = format!("pod -l {} -n {}", quote(&selector), quote(&pod.metadata.namespace));
            commands.push(wait(&pods, "condition=Ready"));
        }
    }
    commands
}

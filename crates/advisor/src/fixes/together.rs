//! Fixes that cannot interact are written into one text, and one re-run answers for them all.
//!
//! Workloads meet in two ways: through a rule that counts another's pods, and through the room on a node. So this is
//! for edits to a workload's own pods, in a cluster that has neither such a rule nor a node that is full, before the
//! edits and after. A remedy that the re-run does not bear out is left to be tried alone.

use std::collections::{BTreeMap, BTreeSet};

use skewlab_api::{ObjectId, PODS, Quantity, ResourceList, amount_of, sorting::Sort};
use skewlab_commands::Run;

use super::{
    Fix,
    bench::Bench,
    goal::{Goal, Hunt},
    splice::{Splice, spliced},
    verify::{Candidate, LeftOut},
    write::Way,
};
use crate::{
    crew::Crew,
    findings::{Finding, Rule, review_by},
    load::node_load,
    remedies::{Edit, Remedy},
    survey::{Effort, Survey, Workload},
};

/// Fewer are tried one by one.
const FEWEST: usize = 8;
/// The parts of a workload that say where its own pods go and how they are replaced, and not how many or whose they are.
const OWN_AFFAIRS: [&str; 6] = [
    "spec.strategy",
    "spec.template.spec.affinity",
    "spec.template.spec.containers",
    "spec.template.spec.initContainers",
    "spec.template.spec.tolerations",
    "spec.template.spec.topologySpreadConstraints",
];

/// A hunt and a remedy of it, by their numbers.
pub(super) type Place = (usize, usize);

struct Member<'m> {
    place: Place,
    goal: &'m Goal,
    remedy: &'m Remedy,
    workload: &'m ObjectId,
}

/// The remedies that pass together.
pub(super) fn fixes(bench: &Bench, hunts: &[Hunt], crew: &dyn Crew) -> BTreeMap<Place, Fix> {
    // A group has one remedy for each workload, at most.
    let (mut groups, mut turns) = (Vec::<Vec<Member>>::new(), BTreeMap::<&ObjectId, usize>::new());
    for (number, Hunt { goal, remedies }) in hunts.iter().enumerate() {
        for (index, remedy) in remedies.iter().enumerate() {
            let Some(workload) = sole_subject(goal, remedy) else { continue };
            let turn = turns.entry(workload).and_modify(|turn| *turn += 1).or_default();
            groups.resize_with(groups.len().max(*turn + 1), Vec::new);
            groups[*turn].push(Member { place: (number, index), goal, remedy, workload });
        }
    }
    groups.retain(|group| group.len() >= FEWEST);
    if groups.is_empty() || !keeps_apart(bench.run) {
        return BTreeMap::new();
    }
    groups.iter().take_while(|_| !crew.is_stopped()).filter_map(|group| verify(bench, group)).flatten().collect()
}

/// The workload that has the finding, if the remedy only changes its own affairs and makes no room for others.
fn sole_subject<'r>(goal: &'r Goal, remedy: &Remedy) -> Option<&'r ObjectId> {
    let Goal::Gone { object, trial: None, waits: None, .. } = goal else { return None };
    let is_own = |edit: &Edit| match edit {
        Edit::Set(id, path, _) | Edit::Push(id, path, _) | Edit::Remove(id, path) => {
            id == object && OWN_AFFAIRS.iter().any(|affair| path.starts_with(&(*affair).into()))
        }
        _ => false,
    };
    (remedy.edits.iter().all(is_own) && !remedy.lowers_requests()).then_some(object)
}

fn verify(bench: &Bench, group: &[Member]) -> Option<Vec<(Place, Fix)>> {
    let (manifests, baseline) = (bench.run.manifests(), bench.baseline);
    let write = |member: &Member| {
        let origin = bench.run.cluster().origin(member.workload)?;
        let way = Some(bench.writer.ways(member.remedy)[0]).filter(|way| *way == Way::InPlace)?;
        let written = bench.writer.write(member.remedy, way).filter(|it| it.steps == 0)?;
        let splice = Splice::within(manifests, &written.sources, origin.source, &(0..usize::MAX))?;
        Some((origin.source, splice, bench.fix(member.remedy, &written)))
    };
    let mut written = Vec::from_iter(group.iter().filter_map(|member| Some((member, write(member)?))));
    written.order_by_key(|(_, (source, splice, _))| (*source, splice.range.start));
    let splices = Vec::from_iter(written.iter().map(|(_, (source, splice, _))| (*source, splice)));
    let overlap = |pair: &[(usize, &Splice)]| pair[0].0 == pair[1].0 && pair[0].1.range.end >= pair[1].1.range.start;
    if splices.len() < FEWEST || splices.windows(2).any(overlap) {
        return None;
    }
    let (sources, left_out) = (&spliced(manifests, &splices), &LeftOut::default());
    let rerun = baseline.rerun(bench.run, Candidate { sources, steps: 0, left_out })?;

    // Counts would let what one edit cures hide what another brings.
    let known = BTreeSet::from_iter(baseline.findings.iter().map(Finding::id));
    let brought = |rules: &[Rule], run: &Run| {
        let findings = review_by(rules, run, run.cluster().store(), Effort::Quick).findings.into_iter();
        BTreeSet::from_iter(findings.filter(|it| !known.contains(&it.id())).map(|it| it.object))
    };
    let goals = Vec::from_iter(written.iter().map(|(member, _)| member.goal));
    let rules = Vec::from_iter(BTreeSet::from_iter(goals.iter().filter_map(|goal| goal.rule())));
    let cured = rerun.cures(&goals, &|run| keeps_apart(run) && brought(&rules, run).is_empty());
    let troubled = brought(baseline.rules, rerun.run());
    let members = BTreeSet::from_iter(written.iter().map(|(member, _)| member.workload));
    if !troubled.iter().all(|object| members.contains(object)) {
        return None;
    }
    let passed =
        written.into_iter().zip(cured).filter(|((it, _), is_cured)| *is_cured && !troubled.contains(it.workload));
    Some(passed.map(|((member, (.., fix)), _)| (member.place, fix)).collect())
}

/// Whether no workload of the run can keep another's pod from a node.
fn keeps_apart(run: &Run) -> bool {
    let survey = Survey::new(run, run.cluster().store(), Effort::Quick);
    let mut least_room = BTreeMap::new();
    let has_room = |workload: &Workload| {
        let (reach, mut asked) = (survey.reach(workload), workload.spec().requests());
        asked.insert(PODS.into(), Quantity::from_units(1));
        asked.iter().all(|(resource, amount)| {
            let room = least_room.entry((std::ptr::from_ref(reach), resource.clone())).or_insert_with(|| {
                reach
                    .usable
                    .iter()
                    .map(|node| free(&survey, &node.metadata.name, &node.status.allocatable, resource))
                    .min()
            });
            room.is_none_or(|room| room >= *amount)
        })
    };
    run.step_count() == 0
        && !survey.has_scaler()
        && survey.store.quotas.is_empty()
        && run.cluster().attempts().iter().all(|attempt| attempt.placement().is_some())
        && survey.workloads.iter().all(|workload| minds_only_itself(&survey, workload))
        && survey.workloads.iter().all(has_room)
}

fn free(survey: &Survey, node: &str, allocatable: &ResourceList, resource: &str) -> Quantity {
    let load = node_load(survey.store, node);
    let used =
        if resource == PODS { Quantity::from_units(load.pods as i64) } else { amount_of(&load.requests, resource) };
    amount_of(allocatable, resource) - used
}

/// Whether no rule of its own counts another workload's pods, and it takes no port that another could want.
fn minds_only_itself(survey: &Survey, workload: &Workload) -> bool {
    let (spec, terms) = (workload.spec(), workload.terms());
    let is_alone_in = |found: Vec<&Workload>| found.iter().all(|other| other.id == workload.id);
    let mut spreads = spec.topology_spread_constraints.iter().filter_map(|it| it.label_selector.as_ref());
    let has_port = spec.lasting_containers().flat_map(|container| container.ports.iter()).any(|it| it.host_port != 0);
    (workload.is_fixture() || !has_port)
        && spreads.all(|selector| is_alone_in(survey.matching(selector, &|it| it == workload.namespace())))
        && terms.iter().all(|term| {
            let looks_in = |namespace: &_| term.looks_in(namespace, survey.store);
            term.term.label_selector.as_ref().is_none_or(|selector| is_alone_in(survey.matching(selector, &looks_in)))
        })
}

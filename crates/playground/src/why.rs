//! The advisor's explanation, cut to what the inspector lists. Its size does not grow with the cluster's.

use std::rc::Rc;

use skewlab_advisor::fixes::{Target, ends_by_itself};
use skewlab_advisor::karpenter::launch::why_launched_for;
use skewlab_advisor::{
    self as advisor, Explanation, Field, Group, Line, Locator, NodeVerdict, Spread, State, Topic, explain_in,
    explain_refusal,
};
use skewlab_api::{Object, Pod, Resource};
use skewlab_phrase::{Phrase, phrase};
use skewlab_view::{Candidate, Check, DomainSum, Fit, Reach, Said, SpreadSums, Tone, Verdict, Why};

use crate::places;
use crate::scene::Scene;

/// Of the nodes that were scored, of the grid's rows, and of a spread's domains.
const MOST_LISTED: usize = 12;

pub fn of_pod(scene: &Scene, pod: &Rc<Pod>) -> Option<Why> {
    let cluster = scene.played.run.cluster();
    let mut explanation = explain_in(cluster, &scene.store, &pod.key())?;
    let launch = pod.node.iter().flat_map(|node| why_launched_for(cluster, node, &pod.key()));
    explanation.remarks.extend(launch.map(Line::from));
    let trouble = (pod.node.is_none() && pod.is_active()).then(|| Target::Pod(pod.key()));
    let heading = if pod.node.is_none() { phrase!("inspector-why-pending") } else { phrase!("inspector-why-here") };
    Some(Why { reach: reach(scene, pod), ..why(scene, &explanation, heading, trouble) })
}

pub fn of_refusal(scene: &Scene, workload: &Object) -> Option<Why> {
    let explanation = explain_refusal(scene.played.run.cluster(), &scene.store, &workload.id())?;
    Some(why(scene, &explanation, phrase!("inspector-why-refused"), Some(Target::Workload(workload.id()))))
}

fn why(scene: &Scene, explanation: &Explanation, heading: Phrase, trouble: Option<Target>) -> Why {
    let locator = Locator::new(&scene.played.run, explanation.position);
    let said = |words: &Phrase, field: Option<&Field>| {
        let place = field.and_then(|field| locator.locate(field)).map(|span| places::place(&scene.played.text, &span));
        Said { words: words.clone(), place }
    };
    let lines = |lines: &[Line]| lines.iter().map(|line| said(&line.words, line.field.as_ref())).collect();
    let check = |check: &advisor::Check| Check {
        topic: check.topic.label(),
        outcome: check.outcome(),
        tone: match check.state {
            State::Clear => Tone::Good,
            State::Reported | State::NotReached => Tone::Neutral,
            State::Narrows(_) => Tone::Warning,
            State::Blocks => Tone::Bad,
        },
        message: explanation.message.clone().filter(|_| check.topic == Topic::Events),
        lines: lines(&check.lines),
    };
    let verdict = |Group { nodes }: &Group| {
        let NodeVerdict { name, faults, was_tried, .. } = nodes[0];
        let passes =
            |rule| if faults.iter().any(|it| it.rule == rule) { Some(false) } else { was_tried.then_some(true) };
        Verdict {
            node: name.to_string(),
            others: nodes.len() - 1,
            passes: (0..explanation.rules.len()).map(passes).collect(),
            faults: faults.iter().take(MOST_LISTED).map(|fault| said(&fault.words, fault.field.as_ref())).collect(),
        }
    };
    let groups = if explanation.nodes.iter().all(|node| node.feasible) { Vec::new() } else { explanation.groups() };
    let scored = || explanation.nodes.iter().filter(|node| !node.scores.is_empty());
    let candidate = |node: &NodeVerdict| Candidate {
        node: node.name.to_string(),
        chosen: explanation.node.as_ref() == Some(&node.name),
        scores: node.scores.iter().map(|(_, score)| *score).collect(),
    };
    let outlook = trouble.as_ref().and_then(|target| ends_by_itself(&scene.played.run, &scene.store, target));
    Why {
        heading,
        is_trouble: trouble.is_some() && outlook.is_none(),
        outlook,
        summary: explanation.summary.clone(),
        gaps: explanation.gaps.clone(),
        remarks: lines(&explanation.remarks),
        triage: explanation.triage.iter().map(check).collect(),
        rules: explanation.rules.iter().map(|rule| (rule.label.clone(), rule.admits)).collect(),
        verdicts: groups.iter().take(MOST_LISTED).map(verdict).collect(),
        omitted: groups.iter().skip(MOST_LISTED).map(|group| group.nodes.len()).sum(),
        spreads: explanation.spreads.iter().map(|it| sums(it, said(&it.title, Some(&it.field)))).collect(),
        plugins: scored().take(1).flat_map(|node| &node.scores).map(|(plugin, _)| plugin.to_string()).collect(),
        candidates: scored().take(MOST_LISTED).map(candidate).collect(),
        reach: None,
    }
}

fn sums(spread: &Spread, title: Said) -> SpreadSums {
    let (floor, most) = (spread.floor, i64::from(spread.constraint.max_skew));
    let domain = |&advisor::Domain { ref name, pods, skew, ref note }| DomainSum {
        name: name.to_string(),
        pods,
        skew: spread.is_hard().then(|| (format!("{pods} + {} − {floor} = {skew}", skew + floor - pods), skew <= most)),
        note: note.clone(),
    };
    SpreadSums {
        title,
        domains: spread.telling_domains(MOST_LISTED).into_iter().map(domain).collect(),
        omitted: spread.domains.len().saturating_sub(MOST_LISTED),
        workings: spread.workings.clone(),
    }
}

pub fn shown(fit: advisor::Fit) -> Fit {
    match fit {
        advisor::Fit::Fits => Fit::Fits,
        advisor::Fit::Crowded => Fit::Crowded,
        advisor::Fit::Barred => Fit::Barred,
    }
}

fn reach(scene: &Scene, pod: &Rc<Pod>) -> Option<Reach> {
    let fits = pod.is_active().then(|| advisor::fits(scene.played.run.cluster(), scene.position, pod))?;
    let nodes = |fit: Fit| fits.iter().filter(move |(_, each)| shown(*each) == fit).count();
    let usual = [Fit::Fits, Fit::Crowded, Fit::Barred]
        .into_iter()
        .max_by_key(|fit| nodes(*fit))
        .filter(|_| !fits.is_empty())?;
    let others = fits.iter().map(|(node, fit)| (node, shown(*fit))).filter(|(_, fit)| *fit != usual);
    Some(Reach { usual, others: others.map(|(node, fit)| (node.to_string(), fit)).collect() })
}

//! The diff as JSON. Its fields are kept for ever; the wording in them is not.

use serde_json::{Value, json};
use skewlab_api::ObjectId;

use super::{Course, Diff, Diffs, Edit, Size};
use crate::check::{Problem, object_json};

impl Diffs {
    pub fn to_json(&self) -> Value {
        json!({"version": 1, "passed": self.passed(), "environments": Vec::from_iter(self.0.iter().map(environment))})
    }
}

fn environment(diff: &Diff) -> Value {
    let (report, name) = (&diff.report, diff.report.environment.as_str());
    let problems = |problems: &[Problem]| Vec::from_iter(problems.iter().map(|problem| problem.to_json(name)));
    let object = |(id, edit): &(ObjectId, Edit)| json!({"object": object_json(id), "edit": edit.name()});
    let cents = |size: Size| size.has_price().then(|| size.cost.total());
    json!({
        "name": Some(name).filter(|name| !name.is_empty()),
        "passed": report.passed(),
        "objects": Vec::from_iter(diff.objects.iter().map(object)),
        "workloads": Vec::from_iter(diff.workloads.iter().map(workload)),
        "nodes": {"before": diff.before.nodes, "most": diff.most_nodes, "after": diff.after.nodes},
        "centsPerMonth": {"before": cents(diff.before), "after": cents(diff.after)},
        "problems": problems(&report.problems),
        "known": problems(&report.known),
        "solved": problems(&diff.solved),
        "notes": report.notes,
        "assumptions": Vec::from_iter(report.run.cluster().assumptions().map(|each| each.phrase().english())),
    })
}

fn workload(course: &Course) -> Value {
    json!({
        "object": object_json(&course.workload),
        "effect": course.effect.name().replace(' ', "-"),
        "fields": course.fields,
        "ready": {"before": course.ready_before, "fewest": course.fewest_ready, "after": course.ready_after},
        "wanted": course.wanted,
        "stopped": course.stopped,
        "seconds": course.took.as_secs(),
        "secondsDown": course.down.as_secs(),
    })
}

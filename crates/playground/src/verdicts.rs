//! The errors of `skewlab check` that the board does not show, for the list of findings.

use skewlab_advisor::findings::Places;
use skewlab_advisor::troubles::{Trouble, troubles};
use skewlab_commands::Run;
use skewlab_view::{Finding, ObjectId, Severity};

use crate::places;
use crate::played::Played;

/// They have no id, as no fix is looked for. `run` is the played one, once its one-off Jobs have ended.
pub fn of(played: &Played, run: &Run) -> Vec<Finding> {
    let scenario = run.manifests().scenario.as_ref().map_or("", |scenario| &scenario.name);
    let finding = |Trouble { sort, object, span, problem, detail, .. }| Finding {
        id: String::new(),
        rule: sort.name().into(),
        severity: Severity::Error,
        title: sort.title(),
        object: match object {
            Some(id) => ObjectId::new(id.kind.name(), &id.key.namespace, &id.key.name),
            None => ObjectId::new("Scenario", "", scenario),
        },
        sentences: [problem].into_iter().chain(detail).collect(),
        place: span.map(|span| places::place(&played.text, &span)),
    };
    troubles(run, &Places::new(run, run.cluster().store())).into_iter().map(finding).collect()
}

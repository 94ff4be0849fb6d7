//! The annotation `skewlab/ignore` names a finding that does not exist, so it silences nothing.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: v1
//! kind: Namespace
//! metadata:
//!   name: sandbox
//!   annotations: {skewlab/ignore: no-request}
//! ```
//!
//! Good:
//!
//! ```yaml
//! apiVersion: v1
//! kind: Namespace
//! metadata:
//!   name: sandbox
//!   annotations: {skewlab/ignore: no-requests}
//! ```

use super::{Rule, prelude::*};
use crate::{
    findings::{IGNORE, NOT_MODELLED, silence::names},
    survey::group_id,
};

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    let own = FieldPath::from("metadata.annotations").field(IGNORE);
    for workload in survey.judged().filter(|workload| workload.id.kind != Kind::Pod) {
        let template = workload.object.as_ref().and_then(Object::pod_template);
        let value = template.map_or(&workload.sample.metadata, |template| &template.metadata).annotations.value(IGNORE);
        judge(&workload.id, &workload.in_template("metadata.annotations").field(IGNORE), value, report);
    }
    // What a controller makes has copies of its owner's annotations.
    for object in survey.store.all().filter(|object| object.meta().controller().is_none()) {
        if let Some(value) = object.meta().annotations.value(IGNORE) {
            judge(&object.id(), &own, Some(value), report);
        }
    }
    for id in survey.groups.iter().map(|group| group_id(&group.spec.name)).filter(|id| survey.store.get(id).is_none()) {
        survey.group_annotations(&id).into_iter().for_each(|value| judge(&id, &own, Some(value), report));
    }
}

fn judge(object: &ObjectId, path: &FieldPath, value: Option<&str>, report: &mut Report) {
    let written = || value.into_iter().flat_map(names);
    let Some(name) = written().find(|name| Rule::named(name).is_none() && *name != NOT_MODELLED) else { return };
    let meant = |name| spelling::closest(name, Rule::ALL.iter().map(|rule| rule.name()));
    let problem = phrase!("finding-unknown-name", name = name, nearest = meant(name).unwrap_or("none"));
    let mended = Vec::from_iter(written().filter_map(meant)).join(", ");
    let title = phrase!("fix-annotation", field = IGNORE, value = &mended);
    let remedy =
        Remedy::new(title, phrase!("cost-silenced"), vec![Edit::Set(object.clone(), path.clone(), json!(mended))]);
    report
        .add(object, path.clone(), problem, phrase!("finding-unknown-name-result"))
        .cured_by(meant(name).map(|_| remedy));
}

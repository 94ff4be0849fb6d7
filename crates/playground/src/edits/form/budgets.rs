//! The rows for the PodDisruptionBudgets that cover a workload's pods.

use serde_json::{Value, json};
use skewlab_api::json::Json;
use skewlab_api::{Labels, PodDisruptionBudget};
use skewlab_phrase::{Phrase, phrase};
use skewlab_view::{Control, ObjectId};

use super::sheet::{Sheet, Type, each_of, plain, suggest};
use super::workload::own_labels;
use super::{companion, named, placement};
use crate::edits::Subject;
use crate::edits::revision::{Spot, id_in};
use crate::identity::id_of;

const BUDGET: &str = "PodDisruptionBudget";
const BOUNDS: [&str; 2] = ["maxUnavailable", "minAvailable"];

pub fn covering(subject: Subject, objects: &[Value]) -> Vec<ObjectId> {
    let written = Spot::pod_of(0, objects).at("metadata.labels").get(objects).entries();
    let labels = written.fold(Labels::default(), |labels, (key, value)| labels.with(key.as_str(), value.text()));
    let covers = |budget: &PodDisruptionBudget| budget.spec.selector.as_ref().is_some_and(|it| it.matches(&labels));
    let namespace = id_in(&objects[0]).namespace;
    let budgets = subject.store.budgets.in_namespace(&namespace).filter(|budget| covers(budget));
    budgets.map(|budget| id_of(BUDGET, &budget.metadata)).collect()
}

pub fn rows<'a>(subject: Subject<'a>, sheet: &mut Sheet<'a>) {
    let budgets = Vec::from_iter((0..sheet.objects.len()).filter(|at| sheet.objects[*at]["kind"] == BUDGET));
    // A drain leaves a DaemonSet's pods alone, and a Job's are meant to end.
    if budgets.is_empty() && ["DaemonSet", "Job", "CronJob"].contains(&id_in(&sheet.objects[0]).kind.as_str()) {
        return;
    }
    let add = move |objects: &mut Vec<Value>, bound: &str| {
        let spec = json!({bound: 1, "selector": {"matchLabels": own_labels(objects)?}});
        objects.push(companion(subject, objects, ["policy/v1", BUDGET], &id_in(&objects[0]).name, spec));
        Ok(())
    };
    // The server evicts no pod that two budgets cover.
    let bounds = BOUNDS.iter().filter(|_| budgets.is_empty());
    let suggestions = bounds.map(|bound| suggest(bound, Phrase::verbatim(format!("{bound}: 1")), None)).collect();
    let words = [phrase!("form-budget"), phrase!("form-budget-about")];
    sheet.section(&Spot::of(0).at(BUDGET), words, suggestions, Box::new(add));
    for at in budgets {
        let spec = Spot::of(at).at("spec");
        sheet.item(&Spot::of(at), named(&sheet.objects[at]), "");
        sheet.mention(&spec, "maxUnavailable minAvailable selector");
        let bound = BOUNDS[usize::from(!sheet.get(&spec)[BOUNDS[1]].is_null())];
        let (old, parent) = (spec.at(bound), spec.clone());
        let rename = move |objects: &mut Vec<Value>, other: &str| {
            let amount = Some(old.get(objects).clone()).filter(|amount| !amount.is_null());
            old.remove(objects);
            parent.entry(other).set(objects, amount.unwrap_or(1.into()));
            Ok(())
        };
        let row = sheet.row(Control::Choice, &spec, phrase!("form-bound"), Box::new(rename));
        (row.value, row.field) = (bound.into(), String::new());
        row.suggestions =
            vec![plain(BOUNDS[0], Some(phrase!("form-may-go"))), plain(BOUNDS[1], Some(phrase!("form-must-stay")))];
        let row = sheet.field(&spec.at(bound), phrase!("form-pods-or-share"), Type::Share);
        (row.suggestions, row.is_wide) = (each_of("0 1 2 3 25% 50% 100%"), true);
        placement::selector(sheet, &spec.at("selector"), phrase!("form-covered-pods"));
    }
}

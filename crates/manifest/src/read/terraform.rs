//! Turns bare Terraform, and the charts that come with it, into the scenario's files.

use super::Reader;
use crate::folder::{self, Files};
use crate::source::File;
use crate::terraform::{Form, implied_step, pasted_files};
use crate::{Diagnostic, Line};

/// Which sources are files for steps to use, and not manifests to start with. Without Terraform none is.
pub(super) fn tool_files(files: &[File]) -> Vec<bool> {
    let names = || files.iter().map(|file| file.source.name.as_str());
    let has_terraform = names().any(|name| Form::of_name(name).is_some());
    let charts: Vec<_> =
        names().filter_map(|name| name.strip_suffix("Chart.yaml")).filter(|chart| !chart.is_empty()).collect();
    let is_for_tools = |File { source, .. }: &File| {
        let is_data = source.name.contains('.') && !source.text.contains("kind");
        Form::of_name(&source.name).is_some() || is_data || charts.iter().any(|chart| source.name.starts_with(chart))
    };
    files.iter().map(|file| has_terraform && is_for_tools(file)).collect()
}

/// By their paths from the deepest folder that holds them all.
fn with_short_names(named: &[&File]) -> Files {
    let paths: Vec<_> = named.iter().map(|file| folder::join("", &file.source.name.replace('\\', "/"))).collect();
    let first = paths.first().map_or("", String::as_str);
    let is_shared = |end: &usize| paths.iter().all(|path| path.starts_with(&first[..*end]));
    let shared = first.rmatch_indices('/').map(|(at, _)| at + 1).find(is_shared).unwrap_or(0);
    paths.iter().zip(named).map(|(path, file)| (path[shared..].to_owned(), file.source.text.clone())).collect()
}

pub(super) fn adopt(reader: &mut Reader, is_for_tools: &[bool]) {
    let of_use =
        |wanted| reader.files.iter().zip(is_for_tools).filter(move |(_, is)| **is == wanted).map(|(file, _)| file);
    let named: Vec<_> = of_use(true).collect();
    let pasted: Vec<_> = of_use(false).filter(|file| !file.layout.terraform.is_empty()).collect();
    let first_named = named.iter().find(|file| Form::of_name(&file.source.name).is_some()).map(|file| file.span(0..0));
    let first_pasted =
        || pasted.iter().flat_map(|file| file.layout.terraform.iter().map(|at| file.span(at.start..at.start))).next();
    let Some(span) = first_named.or_else(first_pasted) else { return };

    let scenario = reader.scenario.get_or_insert_default();
    scenario.files.extend(with_short_names(&named));
    pasted.iter().for_each(|file| pasted_files(&file.source.text, &file.layout.terraform, &mut scenario.files));
    let remark = match implied_step(&scenario.files, scenario.steps.iter().map(|step| step.run.as_str())) {
        Some(run) => {
            let notice = Diagnostic::notice(format!("this is Terraform, so the first step is `{run}`"));
            scenario.steps.insert(0, Line { run, span: span.clone() }.into());
            notice.with_hint("To choose the steps, add a Scenario whose steps run `terraform`.")
        }
        None if scenario.files.keys().any(|name| Form::of_name(name) == Some(Form::Configuration)) => return,
        None => Diagnostic::error("these are Terraform variables, with no configuration")
            .with_hint("Add the .tf files that use them."),
    };
    reader.report(remark, || span);
}

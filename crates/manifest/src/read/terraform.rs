//! Turns bare Terraform, and the charts that come with it, into the scenario's files.

use super::Reader;
use crate::file::File;
use crate::terraform::{Form, file_names, implied_step, pasted_files};
use crate::{Diagnostic, Line};

pub(super) fn tool_files(files: &[File]) -> Vec<bool> {
    crate::terraform::tool_files(&Vec::from_iter(files.iter().map(|file| &*file.source)))
}

pub(super) fn adopt(reader: &mut Reader, is_for_tools: &[bool]) {
    let of_use =
        |wanted| reader.files.iter().zip(is_for_tools).filter(move |(_, is)| **is == wanted).map(|(file, _)| file);
    let named: Vec<_> = of_use(true).collect();
    let pasted: Vec<_> =
        of_use(false).filter(|file| file.source.is_manifests() && !file.layout.terraform.is_empty()).collect();
    let first_named = named.iter().find(|file| Form::of_name(&file.source.name).is_some()).map(|file| file.span(0..0));
    let first_pasted =
        || pasted.iter().flat_map(|file| file.layout.terraform.iter().map(|at| file.span(at.start..at.start))).next();
    let Some(span) = first_named.or_else(first_pasted) else { return };

    let scenario = reader.scenario.get_or_insert_default();
    let names = file_names(named.iter().map(|file| &*file.source));
    scenario.files.extend(names.into_iter().zip(named.iter().map(|file| file.source.text.clone())));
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

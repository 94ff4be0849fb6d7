//! A chart whose templates are plain manifests, such as what `helm template` printed. It needs no `Chart.yaml`, and
//! the page no renderer for it.

use skewlab_api::{json::Json, sorting::Sort};
use skewlab_manifest::{
    Source,
    folder::{self, Files},
    rendering::{Chart, Object, Place, Rendered, install_rank},
};

pub(super) fn about(files: &Files, path: &str) -> Result<Chart, String> {
    let about = folder::read(files, &folder::join(path, "Chart.yaml")).map(skewlab_manifest::parse_value).transpose();
    let about = about.map_err(|error| format!("cannot load Chart.yaml: {}", error.message))?.unwrap_or_default();
    Ok(Chart {
        name: about["name"].text_or(path.rsplit('/').next().unwrap_or_default()),
        version: about["version"].text_or("0.1.0"),
        app_version: about["appVersion"].text(),
        ..Chart::default()
    })
}

/// `None` for a chart that has to be rendered.
pub(super) fn read(files: &Files, path: &str) -> Result<Option<Rendered>, String> {
    let all = Vec::from_iter(folder::under(files, path));
    let description = folder::read(files, &folder::join(path, "Chart.yaml"));
    let has_templates = description.is_some() || all.iter().any(|(name, _)| name.starts_with("templates/"));
    let is_template = |name: &str| {
        if has_templates { name.split('/').any(|part| part == "templates") } else { !name.starts_with("values") }
    };
    let is_manifest = |name: &str| [".yaml", ".yml", ".json"].iter().any(|ending| name.ends_with(ending));
    let templates = Vec::from_iter(all.iter().filter(|(name, _)| is_template(name)));
    // Printed output may hold `{{` in a ConfigMap or an alerting rule, but it no longer speaks of Helm's own objects.
    let has_actions = |text: &str| {
        let may_be_printed = description.is_none() || text.contains("# Source: ");
        let is_helms =
            |action: &str| [".Values", ".Release", ".Chart", "include "].iter().any(|word| action.contains(word));
        let code = text.lines().filter(|line| !may_be_printed || !line.trim_start().starts_with('#'));
        code.flat_map(|line| line.split("{{").skip(1)).any(|action| !may_be_printed || is_helms(action))
    };
    let has_parts = |text: &str| {
        text.contains("dependencies")
            || all.iter().any(|(name, _)| name.starts_with("charts/") || name.starts_with("crds/"))
    };
    if all.is_empty() || description.is_some_and(has_parts) || templates.iter().any(|(_, text)| has_actions(text)) {
        return Ok(None);
    }

    let manifests = templates.iter().filter(|(name, _)| is_manifest(name));
    let read = skewlab_manifest::read(&Vec::from_iter(
        manifests.map(|(name, text)| Source::new(folder::join(path, name), *text)),
    ));
    match read.diagnostics.iter().find(|each| each.is_error()) {
        Some(_) if templates.iter().any(|(_, text)| text.contains("{{")) => return Ok(None),
        Some(error) => return Err(format!("unable to build kubernetes objects from release manifest: {error}")),
        None => {}
    }
    let mut objects = Vec::from_iter(
        read.documents.into_iter().map(|document| Object::new(document.into_value(), Place::line(path, 1, 1))),
    );
    objects.order_by_key(|object| install_rank(&object.value["kind"].text()));
    Ok(Some(Rendered { objects, chart: Some(about(files, path)?), ..Rendered::default() }))
}

//! `spec.deploy`

use serde_json::Value;
use skewlab_api::FieldPath;

use super::fields::Fields;
use crate::Deploy;
use crate::deploy::SETTERS;

impl Fields<'_, '_, '_> {
    pub(super) fn deploy(&mut self, path: &FieldPath) -> Option<Deploy> {
        let mut known = vec!["paths", "releaseName", "namespace", "values", "charts"];
        known.extend(SETTERS.map(|(name, _)| name));
        self.only(path, &known).then_some(())?;
        let mut deploy = Deploy {
            paths: self.words(&path.at("paths"), "path"),
            release_name: self.word(&path.at("releaseName")),
            namespace: self.word(&path.at("namespace")),
            values: self.words(&path.at("values"), "file"),
            ..Deploy::default()
        };
        for (name, how) in SETTERS {
            deploy.set.extend(self.words(&path.at(name), "`KEY=VALUE`").into_iter().map(|argument| (how, argument)));
        }
        let charts = self.typed(&path.at("charts"), Value::as_object, "a map from the names of charts to their paths");
        for name in charts.into_iter().flat_map(|charts| charts.keys()) {
            deploy.charts.extend(self.word(&path.at("charts").field(name)).map(|chart| (name.clone(), chart)));
        }
        Some(deploy)
    }

    fn words(&mut self, path: &FieldPath, each: &str) -> Vec<String> {
        self.items(path, each).iter().filter_map(|item| self.word(item)).collect()
    }
}

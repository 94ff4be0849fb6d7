//! Files as people save and paste them, against what kubectl made of each.

use std::fmt::Write;
use std::path::Path;

use serde_json::Value;
use skewlab_api::{Object, defaults};
use skewlab_manifest::{Severity, Source, read};

#[test]
fn each_input_is_accepted_warned_about_or_refused_as_recorded() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/recorded");
    let verdicts: Value = serde_json::from_slice(&std::fs::read(folder.join("inputs.json")).unwrap()).unwrap();
    let mut wording = String::new();
    for (name, verdict) in verdicts.as_object().unwrap() {
        let bytes = std::fs::read(folder.join("inputs").join(name)).unwrap();
        let mut manifests = read(&[Source::new(name, encoding_rs::UTF_8.decode(&bytes).0)]);
        manifests.diagnostics.iter().for_each(|diagnostic| writeln!(wording, "{diagnostic}").unwrap());

        let outcome = match manifests.diagnostics.iter().map(|diagnostic| diagnostic.severity).min() {
            Some(Severity::Error) => "refuse",
            Some(Severity::Warning) => "warn",
            _ => "accept",
        };
        assert_eq!(outcome, verdict["skewlab"], "{name}: {:?}", manifests.diagnostics);
        if let Some(line) = verdict["line"].as_u64() {
            assert_eq!(manifests.diagnostics[0].span.as_ref().unwrap().line as u64, line, "{name}");
        }
        if outcome != "refuse" {
            let deployment = &mut manifests.documents.remove(0).into_value();
            defaults::apply(deployment);
            assert_eq!(Object::from_json(deployment).unwrap().replicas(), Some(3), "{name}");
            let requests = &deployment["spec"]["template"]["spec"]["containers"][0]["resources"]["requests"];
            assert_eq!(requests["cpu"], "500m", "{name}");
        }
    }
    insta::assert_snapshot!(wording);
}

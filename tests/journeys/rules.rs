//! Rules of Kubernetes that are easy to get nearly right. Each file in `rules/` is a scenario that states one.

use std::{fs, path::Path};

use skewlab_advisor::expect::verify;
use skewlab_manifest::read_text;

#[test]
fn each_rule_holds_on_every_seed() {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("rules")).unwrap();
    let paths = Vec::from_iter(folder.map(|entry| entry.unwrap().path()));
    let mut broken = Vec::new();
    for (path, seed) in paths.iter().flat_map(|path| (1..=4).map(move |seed| (path, seed))) {
        let faults = match verify(read_text(&fs::read_to_string(path).unwrap()), Some(seed)) {
            Ok(report) => Vec::from_iter(report.failures.iter().map(|failure| failure.message.english())),
            Err(errors) => Vec::from_iter(errors.iter().map(ToString::to_string)),
        };
        broken.extend(faults.into_iter().map(|fault| format!("{}, seed {seed}: {fault}", path.display())));
    }
    assert!(!paths.is_empty() && broken.is_empty(), "{}", broken.join("\n"));
}

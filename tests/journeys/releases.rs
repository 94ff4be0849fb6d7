//! What users kept from earlier releases still opens, and still means what it did.

use std::fs;

use skewlab_advisor::expect::verify;
use skewlab_manifest::{link, read_text};

use crate::lab::recorded;

#[test]
fn each_releases_scenario_and_link_meet_their_own_expectations() {
    let releases: Vec<_> = fs::read_dir(recorded("../releases")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!releases.is_empty());
    for release in releases {
        let read = |name| fs::read_to_string(release.join(name)).unwrap();
        let linked = link::decode(read("link.txt").split_once('#').unwrap().1).unwrap();
        for text in [read("scenario.yaml"), linked.text] {
            let report = verify(read_text(&text), None).unwrap();
            assert!(report.run.diagnostics().is_empty(), "{release:?}: {:?}", report.run.diagnostics());
            assert!(report.checked > 0 && report.failures.is_empty(), "{release:?}: {:?}", report.failures);
        }
    }
}

//! Terraform and Helm, on the story of a node group that moves from three zones to two.

mod assumptions;
mod charts;
mod helm;
mod modules;
mod terraform;

use skewlab_commands::{Run, parse};
use skewlab_manifest::{folder::Files, read_text};

const STORY: &str = include_str!("../../../../tests/recorded/eks/three-zones-to-two.yaml");

/// A terminal on a scenario whose own steps are not played.
struct Terminal {
    run: Run,
}

impl Terminal {
    /// The story's disks and files, with the files edited first. `extra` is more manifests.
    fn open(seed: u64, extra: &str, edit: impl FnOnce(&mut Files)) -> Self {
        let mut manifests = read_text(&format!("{STORY}---\n{extra}"));
        edit(&mut manifests.scenario.as_mut().unwrap().files);
        Self { run: Run::start(manifests, Some(seed)).unwrap() }
    }

    #[track_caller]
    fn expect(&mut self, line: &str, fails: bool, parts: &[&str]) -> String {
        self.run.play_command(line, &parse(line).unwrap()).unwrap();
        let output = &self.run.played().last().unwrap().output;
        assert_eq!(output.failed, fails, "{line}\n{}", output.text);
        assert_in_order(&output.text, parts);
        output.text.clone()
    }

    #[track_caller]
    fn succeed(&mut self, line: &str, parts: &[&str]) -> String {
        self.expect(line, false, parts)
    }

    #[track_caller]
    fn fail(&mut self, line: &str, parts: &[&str]) -> String {
        self.expect(line, true, parts)
    }

    /// Each pod's zone, or `Pending`, in the order of their names.
    fn places(&self) -> Vec<&str> {
        let store = self.run.cluster().store();
        let nodes = store.pods.iter().map(|pod| store.nodes.named(pod.node.as_ref()?)?.zone());
        nodes.map(|zone| zone.map_or("Pending", |zone| zone.as_str())).collect()
    }
}

/// Adds a file that is another with one part replaced.
#[track_caller]
fn derive(files: &mut Files, from: &str, name: &str, old: &str, new: &str) {
    assert!(files[from].contains(old), "{from} has no {old:?}");
    files.insert(name.to_owned(), files[from].replace(old, new));
}

/// A line break counts as a space, because Terraform folds its prose.
#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let unfolded = text.replace('\n', " ");
    let mut rest = unfolded.as_str();
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else { panic!("no {part:?} in\n{text}") };
        rest = after;
    }
}

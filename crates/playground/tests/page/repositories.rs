//! A folder in the page: its environments, the edits that controls make to its files, and what its link holds.

use std::path::Path;

use proptest::prelude::*;
use skewlab_link::share;
use skewlab_manifest::link::{Carried, Comments};
use skewlab_view::{File, ObjectId, RuleId};
use walkdir::WalkDir;

use super::*;

/// The files under a folder of `tests/repository`.
fn files(folder: &str) -> Vec<File> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/repository").join(folder);
    let file = |entry: walkdir::DirEntry| {
        let name = entry.path().strip_prefix(&top).unwrap().to_str().unwrap().replace('\\', "/");
        Some(File { name, text: std::fs::read_to_string(entry.path()).ok()? })
    };
    WalkDir::new(&top).into_iter().map(Result::unwrap).filter_map(file).collect()
}

pub fn open(folder: &str) -> Page {
    Page::open(&Playground::default().open_folder(folder, files(folder), false).unwrap().text)
}

fn workload(name: &str) -> ObjectId {
    ObjectId::new("Deployment", "default", name)
}

fn flip(name: &str) -> Action {
    Action::FlipSpread(RuleId { workload: workload(name), index: 0 })
}

impl Page {
    #[track_caller]
    pub fn deploy(&self, path: &str, values: Option<&str>) -> Self {
        let mut all = self.playground.environments().unwrap().into_iter();
        self.act(Action::Deploy(all.find(|it| it.path == path && it.values.as_deref() == values).unwrap()), None)
    }

    fn text_of(&self, name: &str) -> &str {
        &self.files.iter().find(|tab| tab.file.name == name).unwrap().file.text
    }

    /// The text, with something replaced in one file.
    fn replacing(&self, name: &str, old: &str, new: &str) -> String {
        let file = File { name: name.into(), text: self.text_of(name).replace(old, new) };
        self.playground.act(&Action::SetFile(file), None).unwrap().splice.apply(&self.text).unwrap()
    }

    /// The files that differ from those of another page.
    pub fn changed_since(&self, before: &Self) -> Vec<&str> {
        self.files.iter().filter(|tab| !before.files.contains(tab)).map(|tab| tab.file.name.as_str()).collect()
    }
}

#[test]
fn a_repository_asks_which_environment_and_never_mixes_two() {
    let mut page = open("");
    assert!(page.playground.load(page.text.clone()).repository.unwrap().asks && page.placements().is_empty());
    let prod = page.deploy("api/prod", None);
    assert_eq!(prod.placements().len(), 4);
    let staging = prod.deploy("api/staging", None);
    assert!(staging.placements().keys().all(|pod| pod.starts_with("staging-api")) && staging.placements().len() == 1);
    assert_eq!(staging.deploy("charts/web", Some("charts/web/values-prod.yaml")).placements().len(), 5);
}

#[test]
fn an_edit_of_the_values_plays_again_and_a_step_resumes() {
    let mut page = open("charts/web");
    let edited = page.replacing("values.yaml", "replicaCount: 2", "replicaCount: 3");
    let loaded = page.playground.load(edited);
    assert_eq!(
        (loaded.played.unwrap().1.pods().count(), loaded.repository.unwrap().main_file.unwrap()),
        (3, "values.yaml".into())
    );
    assert!(page.playground.rendered().contains("replicas: 3"));

    let Answer::Step(change) = page.playground.command("kubectl scale deploy release-name-web --replicas 1") else {
        panic!()
    };
    let plays = page.playground.plays();
    assert_eq!(page.playground.edit(&change.splice).unwrap().played.unwrap().1.pods().count(), 1);
    assert_eq!(page.playground.plays(), plays + 1);
}

#[test]
fn an_error_is_placed_in_its_file() {
    let mut page = open("charts/web");
    for (file, old, new, line) in
        [("values.yaml", "DoNotSchedule", "Never", 8), ("templates/secret.yaml", "| toJson", "| toJsno", 9)]
    {
        let text = open("charts/web").replacing(file, old, new);
        let place = page.playground.load(text).problems.remove(0).place.unwrap();
        assert_eq!((place.file.as_deref(), place.line), (Some(file), line));
    }
}

#[test]
fn a_control_edits_the_values_file_that_has_the_value() {
    let page = open("charts/web").deploy("", Some("values-prod.yaml"));
    let scaled = page.act(Action::Scale { workload: workload("release-name-web"), by: 1 }, None);
    assert_eq!((scaled.changed_since(&page), scaled.placements().len()), (vec!["values-prod.yaml"], 6));
    let flipped = page.act(flip("release-name-web"), None);
    assert_eq!(flipped.text_of("values.yaml"), page.text_of("values.yaml").replace("DoNotSchedule", "ScheduleAnyway"));
}

#[test]
fn a_control_edits_the_patch_or_adds_one_and_leaves_the_base() {
    let page = open("").deploy("api/prod", None);
    let scaled = page.act(Action::Scale { workload: workload("prod-api"), by: -1 }, None);
    assert_eq!((scaled.changed_since(&page), scaled.placements().len()), (vec!["api/prod/replicas.yaml"], 3));
    let flipped = page.act(flip("prod-api"), None);
    assert_eq!(flipped.changed_since(&page), ["api/prod/kustomization.yaml"]);
    assert!(flipped.playground.rendered().contains("whenUnsatisfiable: ScheduleAnyway"));
    assert_eq!(flipped.act(flip("prod-api"), None).files, page.files);
}

#[test]
fn a_control_says_why_it_cannot_edit() {
    let text = open("charts/web").replacing("templates/deployment.yaml", ".Values.replicaCount", "len .Values.image");
    let scale = Action::Scale { workload: workload("release-name-web"), by: 1 };
    let refusal = Page::open(&text).playground.act(&scale, None).unwrap_err().english();
    assert!(refusal.contains("spec.replicas") && refusal.contains("templates/deployment.yaml"), "{refusal}");
}

#[test]
fn a_chart_that_is_added_supplies_the_one_that_is_missing() {
    let page = open("").deploy("clusters/eu", None);
    assert!(page.placements().is_empty());
    let supplied = Page::open(&page.playground.open_folder("pulled", files("charts/web"), true).unwrap().text);
    assert_eq!(supplied.placements().len(), 3);
    let scaled = supplied.act(Action::Scale { workload: workload("cache-web"), by: 1 }, None);
    assert_eq!(scaled.changed_since(&supplied), ["releases/cache.yaml"]);
}

/// Gives the link's text.
#[track_caller]
fn linked(text: &str, carries_files: bool) -> String {
    let shared = share(text, Comments::LeaveOut).unwrap();
    let text = shared.redacted.text;
    assert_eq!(matches!(shared.redacted.carried, Some(Carried::Files { .. })), carries_files, "{text}");
    assert!(!["hush", "w0rd", "73519264", "weak: nginx"].iter().any(|secret| text.contains(secret)), "{text}");
    assert_eq!(shared.difference, None, "{text}");
    text
}

#[test]
fn a_link_keeps_only_what_reaches_a_field_that_is_read() {
    let chart = Page::open(&linked(&open("charts/web").text, true));
    let values = chart.text_of("values.yaml");
    assert!(
        ["repository: nginx", "mode: DoNotSchedule", "cpu: 250m"].iter().all(|kept| values.contains(kept)),
        "{values}"
    );
    assert_eq!(Page::open(&chart.replacing("values.yaml", "replicaCount: 2", "replicaCount: 4")).placements().len(), 4);

    let overlay = linked(&open("").deploy("api/prod", None).text, true);
    assert!(
        overlay.contains("api/base/api.yaml") && overlay.contains("sleep 20") && !overlay.contains("staging"),
        "{overlay}"
    );
    let flux = open("").deploy("clusters/eu", None);
    linked(&flux.text, true);
    linked(&flux.playground.open_folder("pulled", files("charts/web"), true).unwrap().text, true);
}

#[test]
fn a_link_holds_the_objects_where_the_files_would_need_a_private_value() {
    let page = open("charts/web");
    let demands_it = r#"{{ if not (hasPrefix "hush" .Values.auth.password) }}{{ fail "weak" }}{{ end }}apiVersion"#;
    let hashes_it = "name: web-{{ .Values.auth.password | sha256sum | trunc 6 }}";
    for (old, new) in [("apiVersion", demands_it), ("name: web", hashes_it)] {
        let text = linked(&page.replacing("templates/deployment.yaml", old, new), false);
        assert!(!text.contains("values.yaml"), "{text}");
    }
}

#[test]
fn a_link_to_a_chart_that_does_not_render_keeps_nothing_private() {
    let page = open("charts/web");
    for (file, old, new) in
        [("values.yaml", "auth:", "auth: ["), ("templates/deployment.yaml", "| quote }}", "| quote")]
    {
        let text = share(&page.replacing(file, old, new), Comments::LeaveOut).unwrap().redacted.text;
        assert!(text.contains("replicaCount: 2") && !text.contains("hush"), "{text}");
    }
}

/// What a line of YAML or of a template is cut at, and a word that is private.
const SCRAPS: [&str; 30] = [
    "hush",
    "hush",
    "hush",
    "é",
    "\n",
    "\n  ",
    "\r\n",
    " ",
    "\t",
    ": ",
    ":",
    "- ",
    "#",
    " #",
    "\"",
    "'",
    "\\",
    "[",
    "]",
    "{ ",
    "}",
    ",",
    "|",
    ">-",
    "&",
    "*",
    "${",
    "---",
    "\u{1}",
    "{{ .Values.mode }}",
];

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]
    #[test]
    fn no_word_of_any_text_in_a_chart_reaches_a_link(scraps in prop::collection::vec(prop::sample::select(&SCRAPS[..]), 0..60)) {
        let mut all = files("charts/web");
        all.retain(|file| file.name == "Chart.yaml");
        all.extend(["values.yaml", "templates/a.yaml"].map(|name| File { name: name.into(), text: scraps.concat() }));
        let text = Playground::default().open_folder("web", all, false).unwrap().text;
        let linked = share(&text, Comments::LeaveOut).unwrap().redacted.text;
        prop_assert!(!linked.contains("hush"), "{linked}");
    }
}

#[test]
fn a_link_keeps_what_a_step_renders() {
    let text = open("charts/web").text.replace("  deploy:\n    paths:\n    - .\n", "");
    let page = Page::open(&text).run("helm install shop . -f values-prod.yaml --set replicaCount=4,key=hush-typed");
    assert_eq!(Page::open(&linked(&page.text, true)).placements().len(), 4);
}

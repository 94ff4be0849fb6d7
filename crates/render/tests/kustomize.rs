//! Kustomize on small cases. Each `real.txt` in `tests/render/kustomize` is what the real program printed there.

use std::path::Path;

use skewlab_api::FieldPath;
use skewlab_manifest::parse_values;
use skewlab_manifest::rendering::{Fault, Files, Job, Memory, Options, Place, Rendered};

#[path = "../examples/disk/mod.rs"]
mod disk;

const WEB: &str = "apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  template: {spec: {containers: [{name: app, image: app}, {name: proxy, image: proxy}]}}
";

fn build_with(files: &dyn Files, folder: &str, options: &Options) -> Result<Rendered, Fault> {
    skewlab_render::render(files, &Job::Kustomization(folder.into()), options)
}

/// Builds `prod`, which has these fields, beside a `base` with one Deployment.
fn overlay(fields: &str, more: &[(&str, &str)]) -> Result<Rendered, Fault> {
    let base = [("base/kustomization.yaml", "resources: [web.yaml]"), ("base/web.yaml", WEB)];
    let files = Memory::from_iter(base.iter().chain(more).copied().chain([("prod/kustomization.yaml", fields)]));
    build_with(&files, "prod", &Options::default())
}

#[test]
fn each_case_gives_what_the_real_program_printed() {
    let cases = disk::Disk(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/render/kustomize"));
    let recorded = Vec::from_iter(cases.under("").unwrap().into_iter().filter(|path| path.ends_with("/real.txt")));
    assert!(recorded.len() >= 8);
    for path in recorded {
        let built = build_with(&cases, path.trim_end_matches("/real.txt"), &Options::default()).unwrap();
        let ours = Vec::from_iter(built.objects.into_iter().map(|object| object.value));
        assert_eq!(ours, parse_values(&path, &cases.text(&path).unwrap()).unwrap(), "{path}");
    }
}

#[test]
fn a_field_knows_the_file_that_a_person_would_edit() {
    let fields = "resources: [../base]
replicas: [{name: web, count: 4}]
patches:
- path: proxy.yaml
- target: {name: web}
  patch: |
    - op: add
      path: /spec/paused
      value: true
";
    let patch = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web},
      spec: {template: {spec: {containers: [{name: proxy, image: newer}]}}}}";
    let built = overlay(fields, &[("prod/proxy.yaml", patch)]).unwrap();
    let place = |path: &str| built.objects[0].place_of(&FieldPath::from(path));
    let container = |index: usize, field: &str| format!("spec.template.spec.containers[{index}].{field}");
    assert_eq!(place("spec.replicas"), Place::field("prod/kustomization.yaml", 0, "replicas[0].count"));
    assert_eq!(place("spec.paused"), Place::line("prod/kustomization.yaml", 9, 14));
    assert_eq!(place(&container(0, "image")), Place::field("prod/proxy.yaml", 0, &*container(0, "image")));
    // The patch has moved its container to the front.
    assert_eq!(place(&container(1, "image")), Place::field("base/web.yaml", 0, &*container(0, "image")));
    assert_eq!(place(&container(0, "resources")), Place::field("base/web.yaml", 0, &*container(1, "resources")));
}

#[test]
fn a_fault_is_named_where_it_is_written() {
    let cases = [
        ("resources: [../nowhere]", "resources[0]", "cannot read nowhere: no such file"),
        ("resources: [../../secret.yaml]", "resources[0]", "outside the repository"),
        ("configMapGenerator: [{name: a, files: [/etc/hosts]}]", "configMapGenerator[0].files[0]", "outside the"),
        ("resources: [../prod]", "resources[0]", "cycle detected"),
        ("resource: [../base]", "resource", "unknown field \"resource\""),
        ("images: [{name: app, newTag: 1.2}]", "images[0].newTag", "cannot unmarshal number"),
        ("components: [../base]", "components[0]", "expected kind 'Component'"),
        ("{resources: [../base], replicas: [{name: wbe}]}", "replicas[0]", "name wbe does not match"),
        ("secretGenerator: [{name: a, behavior: merge}]", "secretGenerator[0]", "cannot merge or replace"),
    ];
    for (fields, path, message) in cases {
        let fault = overlay(fields, &[]).unwrap_err();
        assert!(fault.message.contains(message), "{fields}: {}", fault.message);
        assert_eq!(fault.place, Some(Place::field("prod/kustomization.yaml", 0, path)), "{fields}");
    }
}

#[test]
fn a_remote_base_is_named_with_its_command_and_can_be_supplied() {
    let fields = "resources: ['https://git.example/team/shop//deploy?ref=v2']\nreplicas: [{name: web, count: 2}]";
    let missing = overlay(fields, &[]).unwrap().unrendered;
    let hint = "Run `git clone https://git.example/team/shop && git -C shop checkout v2`, and add `--chart shop=shop`";
    assert!(missing.len() == 1 && missing[0].hint.as_ref().unwrap().starts_with(hint), "{missing:?}");

    let copy = [("copy/deploy/kustomization.yaml", "resources: [web.yaml]"), ("copy/deploy/web.yaml", WEB)];
    let files = Memory::from_iter(copy.into_iter().chain([("prod/kustomization.yaml", fields)]));
    let options = Options { charts: [("shop".into(), "copy".into())].into(), ..Options::default() };
    let built = build_with(&files, "prod", &options).unwrap();
    assert!(built.unrendered.is_empty() && built.objects[0].value["spec"]["replicas"] == 2);
}

#[test]
fn a_plugin_is_named_and_the_rest_is_built() {
    let plugin = "{apiVersion: viaduct.ai/v1, kind: ksops, metadata: {name: keys}}";
    let built = overlay("{resources: [../base], generators: [keys.yaml]}", &[("prod/keys.yaml", plugin)]).unwrap();
    assert_eq!(built.unrendered[0].message, "ksops keys is a plugin, and Skewlab runs no programs");
    assert_eq!(built.objects.len(), 1);
}

#[test]
fn a_file_outside_the_folder_is_read_with_a_warning() {
    let built = overlay("resources: [../base/web.yaml]", &[]).unwrap();
    assert_eq!(built.warnings[0].message, "security; file 'base/web.yaml' is not in or below 'prod'");
}

#[test]
fn what_multiplies_is_refused() {
    let level = |name: &str, depth: usize| {
        let text = format!("{{namePrefix: {name}, resources: [../a{0}, ../b{0}]}}", depth + 1);
        (format!("{name}{depth}/kustomization.yaml"), if depth < 60 { text } else { "resources: []".into() })
    };
    let bases = Memory::from_iter((0..=60).flat_map(|depth| [level("a", depth), level("b", depth)]));
    let link = |depth: usize| (format!("a{depth}/kustomization.yaml"), format!("resources: [../a{}]", depth + 1));
    let chain = Memory::from_iter((0..200).map(link));
    for files in [bases, chain] {
        assert!(build_with(&files, "a0", &Options::default()).unwrap_err().message.contains("limit"));
    }
    let copies = String::from_iter((0..60).map(|key| format!("- {{op: copy, from: /spec, path: /spec/k{key}}}\n")));
    let fields = "{resources: [../base], patches: [{path: copies.yaml, target: {name: web}}]}";
    assert!(overlay(fields, &[("prod/copies.yaml", &copies)]).unwrap_err().message.contains("limit"));
}

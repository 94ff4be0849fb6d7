//! What Flux and Argo CD would add to a cluster.

use serde_json::{Value, json};
use skewlab_api::json::Json;
use skewlab_manifest::parse_values;
use skewlab_manifest::rendering::{Fault, Job, Memory, Object, Options, Place, Rendered};

const OWN: &str = "sourceRef: {kind: GitRepository, name: flux-system}";
const REPOSITORY: &str = "repoURL: 'https://git.example/team/fleet.git'";

fn object(version: &str, kind: &str, name: &str, spec: &str) -> String {
    format!("---\n{{apiVersion: {version}, kind: {kind}, metadata: {{name: {name}}}, spec: {{{spec}}}}}\n")
}

fn deployment(name: &str, spec: &str) -> String {
    object("apps/v1", "Deployment", name, spec)
}

fn flux(name: &str, spec: &str) -> String {
    object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", name, &format!("{OWN}, {spec}"))
}

fn application(name: &str, spec: &str) -> String {
    object("argoproj.io/v1alpha1", "Application", name, spec)
}

fn in_wave(name: &str, wave: i32) -> String {
    format!("{name}, annotations: {{argocd.argoproj.io/sync-wave: '{wave}'}}")
}

/// Follows the objects of `start`, which is the file `cluster/start.yaml`.
fn follow_with(start: &str, files: &[(&str, &str)], options: &Options) -> Result<Rendered, Fault> {
    let path = "cluster/start.yaml";
    let values = parse_values(path, start).unwrap().into_iter().enumerate();
    let objects = values.map(|(index, value)| Object::new(value, Place::field(path, index, ""))).collect();
    let files = Memory::from_iter(files.iter().copied().chain([(path, start)]));
    skewlab_render::render(&files, &Job::Follow(objects), options)
}

fn follow(start: &str, files: &[(&str, &str)]) -> Rendered {
    follow_with(start, files, &Options::default()).unwrap()
}

/// Each object as `STAGE NAMESPACE/NAME`.
fn listed(rendered: &Rendered) -> Vec<String> {
    let line = |Object { value, stage, .. }: &Object| {
        format!("{stage} {}/{}", value["metadata"]["namespace"].text(), value["metadata"]["name"].text())
    };
    rendered.objects.iter().map(line).collect()
}

fn spec<'r>(rendered: &'r Rendered, name: &str) -> &'r Value {
    &rendered.objects.iter().find(|object| object.value["metadata"]["name"] == name).unwrap().value["spec"]
}

#[test]
fn a_kustomization_waits_for_what_it_depends_on() {
    let start =
        flux("apps", "path: ./apps, targetNamespace: shop, dependsOn: [{name: base}]") + &flux("base", "path: base");
    let files: [(_, &str); 5] = [
        ("apps/deep/web.yaml", &deployment("web", "")),
        ("apps/own/kustomization.yaml", "{resources: [api.yaml], namePrefix: own-}"),
        ("apps/own/api.yaml", &deployment("api", "")),
        ("apps/own/unused.yaml", &deployment("unused", "")),
        ("base/dns.yaml", &deployment("dns", "")),
    ];
    assert_eq!(listed(&follow(&start, &files)), ["0 /dns", "1 shop/own-api", "1 shop/web"]);
}

#[test]
fn a_cluster_that_renders_itself_gives_only_what_that_changes() {
    let patch = "{target: {name: apps}, patch: '[{op: add, path: /spec/path, value: large}]'}";
    let start = flux("apps", "path: small") + &flux("root", &format!("path: cluster, patches: [{patch}]"));
    let files: [(_, &str); 2] =
        [("small/a.yaml", &deployment("small", "")), ("large/a.yaml", &deployment("large", ""))];
    assert_eq!(listed(&follow(&start, &files)), ["0 /apps", "0 /large"]);
}

#[test]
fn variables_are_substituted_as_in_printed_yaml() {
    let settings =
        "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: vars}, data: {COUNT: '2', ZONE: us-east-1a}}\n";
    let start = flux(
        "apps",
        "path: apps, postBuild: {substitute: {COUNT: '5'}, substituteFrom: [{kind: ConfigMap, name: vars}]}",
    );
    let forms = "'${NONE:=${ZONE}}', '$${ZONE}', '$ZONE', '${ZONE%-*}', '${ZONE##*-}', '${ZONE^^}', '${ZONE:3:4}', '${ZONE//-/_}', 'a${NONE}'";
    let web = deployment("web", &format!("replicas: '${{COUNT}}', forms: [{forms}]"));
    let rendered = follow(&(start + settings), &[("apps/web.yaml", &web)]);
    let forms = ["us-east-1a", "${ZONE}", "$ZONE", "us-east", "1a", "US-EAST-1A", "east", "us_east_1a", "a"];
    assert_eq!(spec(&rendered, "web"), &json!({"replicas": 5, "forms": forms}));
    let place = Place::field("cluster/start.yaml", 0, "spec.postBuild.substitute.COUNT");
    assert_eq!(rendered.objects[0].place_of(&"spec.replicas".into()), place);
}

#[test]
fn a_workload_is_left_out_only_if_an_unknown_variable_may_place_it() {
    let start = flux("apps", "path: apps, postBuild: {substituteFrom: [{kind: Secret, name: vars}]}");
    let apps = deployment("web", "env: ['${DOMAIN}']") + &deployment("api", "replicas: '${COUNT:=1}'");
    let rendered = follow(&start, &[("apps/all.yaml", &apps)]);
    assert_eq!(listed(&rendered), ["0 /web"]);
    assert_eq!(
        rendered.unrendered[0].message,
        "Deployment api depends on ${COUNT}, whose value is not among the files"
    );
    assert!(rendered.warnings[0].message.ends_with("not known: COUNT, DOMAIN"));
}

#[test]
fn what_is_not_followed_is_named_with_what_to_do() {
    let source = |kind, url: &str| {
        object("source.toolkit.fluxcd.io/v1", kind, "far", &format!("url: '{url}', ref: {{tag: v1}}"))
    };
    let release = |spec| object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "shop", spec);
    let elsewhere =
        object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "a", "sourceRef: {kind: GitRepository, name: far}");
    let chart = "chart: {spec: {chart: shop, version: 1.2.3, sourceRef: {kind: HelmRepository, name: far}}}";
    let cases = [
        (
            release(chart) + &source("HelmRepository", "https://a.example"),
            "helm pull shop --repo https://a.example --version 1.2.3",
        ),
        (
            release("chartRef: {kind: OCIRepository, name: far}") + &source("OCIRepository", "oci://a.example/b"),
            "helm pull oci://a.example/b --version v1",
        ),
        (
            elsewhere + &source("GitRepository", "https://git.example/b.git"),
            "git clone https://git.example/b.git && git -C b checkout v1",
        ),
        (flux("a", "path: nowhere"), "nowhere of flux-system is not among the files"),
        (flux("a", "path: apps, kubeConfig: {secretRef: {name: a}}"), "goes to another cluster"),
        (
            flux("a", "path: apps, dependsOn: [{name: b}]") + &flux("b", "path: apps, dependsOn: [{name: a}]"),
            "waits for it in turn",
        ),
        (application("a", "source: {repoURL: a.example/charts, chart: shop}"), "helm pull oci://a.example/charts/shop"),
        (application("a", &format!("source: {{{REPOSITORY}, path: apps, plugin: {{}}}}")), "made by a plugin"),
        (application("a", &format!("source: {{{REPOSITORY}, path: jsonnet}}")), "is Jsonnet"),
        (
            object("argoproj.io/v1alpha1", "ApplicationSet", "a", "generators: [{clusters: {}}], template: {a: b}"),
            "uses the clusters generator",
        ),
    ];
    for (start, words) in cases {
        let missing = follow(&start, &[("apps/a.yaml", &deployment("a", "")), ("jsonnet/a.jsonnet", "")]).unrendered;
        let said = Vec::from_iter(missing.iter().map(|fault| format!("{} {:?}", fault.message, fault.hint)));
        assert!(matches!(&said[..], [only] if only.contains(words)), "{words}: {said:?}");
        assert_eq!(missing[0].place.as_ref().unwrap().file, "cluster/start.yaml");
    }
}

#[test]
fn an_app_of_apps_goes_wave_by_wave() {
    let app = |name: &str, path: &str, more: &str| {
        application(
            name,
            &format!("source: {{{REPOSITORY}, path: {path}, {more}}}, destination: {{namespace: {path}}}"),
        )
    };
    let apps = app(&in_wave("shop", 1), "shop", "kustomize: {namePrefix: a-, replicas: [{name: web, count: 3}]}")
        + &app("data", "data", "directory: {recurse: true, exclude: '{old/*,*.json}'}");
    let files: [(_, &str); 6] = [
        ("apps/all.yaml", &apps),
        ("data/db.yaml", &deployment(&in_wave("db", 5), "")),
        ("data/deep/cache.yaml", &deployment("cache", "")),
        ("data/old/db.yaml", &deployment("old", "")),
        ("shop/kustomization.yaml", "resources: [web.yaml]"),
        ("shop/web.yaml", &deployment("web", "")),
    ];
    let rendered = follow(&app("root", "apps", ""), &files);
    assert_eq!(listed(&rendered), ["0 apps/data", "0 data/cache", "1 data/db", "2 apps/shop", "2 shop/a-web"]);
    assert_eq!(spec(&rendered, "a-web")["replicas"], 3);
    let held_up = Vec::from_iter(rendered.objects.iter().filter_map(|object| object.holds_up.as_deref()));
    assert_eq!(held_up, ["the next wave of Application data", "the next wave of Application root"]);
}

#[test]
fn applications_for_another_cluster_are_not_mixed_in() {
    let app = |name: &str| {
        application(name, &format!("source: {{{REPOSITORY}, path: {name}}}, destination: {{name: {name}}}"))
    };
    let files: [(_, &str); 2] = [("east/a.yaml", &deployment("a", "")), ("west/b.yaml", &deployment("b", ""))];
    let rendered = follow(&(app("east") + &app("west")), &files);
    assert_eq!(listed(&rendered), ["0 /a"]);
    assert_eq!(rendered.unrendered[0].message, "Application west goes to the cluster west, and others go to east");
}

#[test]
fn an_application_set_makes_an_application_for_each_folder() {
    let folders =
        format!("{{git: {{{REPOSITORY}, directories: [{{path: 'apps/*'}}, {{path: apps/old, exclude: true}}]}}}}");
    let template = format!(
        "{{metadata: {{name: '{{{{path.basename}}}}'}},
          spec: {{source: {{{REPOSITORY}, path: '{{{{ .path.path }}}}'}}, destination: {{namespace: '{{{{team}}}}'}}}}}}"
    );
    let spec = format!(
        "generators: [{{matrix: {{generators: [{{list: {{elements: [{{team: red}}]}}}}, {folders}]}}}}], template: {template}"
    );
    let files: [(_, &str); 2] =
        [("apps/shop/a.yaml", &deployment("web", "")), ("apps/old/a.yaml", &deployment("old", ""))];
    let rendered = follow(&object("argoproj.io/v1alpha1", "ApplicationSet", "all", &spec), &files);
    assert_eq!(listed(&rendered), ["0 default/shop", "0 red/web"]);
}

const CHART: [(&str, &str); 3] = [
    ("charts/web/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}"),
    ("charts/web/values.yaml", "{replicas: 1, pool: {own: kept}}"),
    (
        "charts/web/templates/web.yaml",
        "apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  pool: {{ toJson .Values.pool }}
",
    ),
];

#[test]
fn a_release_takes_its_values_in_order_and_each_keeps_its_place() {
    let from = "[{kind: ConfigMap, name: values}, {kind: Secret, name: key, valuesKey: a, targetPath: pool.c}]";
    let patch = "{target: {kind: Deployment}, patch: '[{op: add, path: /spec/paused, value: true}]'}";
    let settings = format!(
        "targetNamespace: shop, chart: {{spec: {{chart: ./charts/web, {OWN}}}}}, valuesFrom: {from},
         values: {{replicas: 2, pool: {{b: inline, c: inline}}}}, postRenderers: [{{kustomize: {{patches: [{patch}]}}}}]"
    );
    let release = |settings: &str| object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "web", settings);
    let overlay = "{resources: [release.yaml], patches: [{path: more.yaml}], generatorOptions: {disableNameSuffixHash: true},
        configMapGenerator: [{name: values, files: [values.yaml]}], secretGenerator: [{name: key, literals: [a=secret]}]}";
    let files: [(_, &str); 4] = [
        ("apps/kustomization.yaml", overlay),
        ("apps/release.yaml", &release(&settings)),
        ("apps/more.yaml", &release("values: {replicas: 7}")),
        ("apps/values.yaml", "pool: {a: file, b: file}"),
    ];
    let rendered = follow(&flux("apps", "path: apps"), &[&files[..], &CHART].concat());
    let pool = json!({"own": "kept", "a": "file", "b": "inline", "c": "secret"});
    assert_eq!(spec(&rendered, "shop-web"), &json!({"replicas": 7, "pool": pool, "paused": true}));
    let web = rendered.objects.last().unwrap();
    assert_eq!(web.value["metadata"]["namespace"], "shop");
    assert_eq!(web.place_of(&"spec.replicas".into()), Place::field("apps/more.yaml", 0, "spec.values.replicas"));
}

#[test]
fn values_files_stand_in_place_of_the_charts_own() {
    let settings = format!("chart: {{spec: {{chart: charts/web, valuesFiles: [large.yaml], {OWN}}}}}");
    let start = object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "web", &settings);
    let rendered = follow(&start, &[&[("large.yaml", "replicas: 9")][..], &CHART].concat());
    assert_eq!(spec(&rendered, "web"), &json!({"replicas": 9, "pool": null}));
}

#[test]
fn a_supplied_chart_takes_values_from_another_source() {
    let helm =
        "valueFiles: [$own/values/prod.yaml], values: 'pool: {b: text}', parameters: [{name: pool.c, value: 'x,y'}]";
    let sources = format!(
        "[{{repoURL: 'https://a.example', chart: web, targetRevision: 2.0.0, helm: {{{helm}}}}}, {{{REPOSITORY}, ref: own}}]"
    );
    let files = [&[("values/prod.yaml", "{replicas: 4, pool: {b: file}}")][..], &CHART].concat();
    let options = Options { charts: [("web".into(), "charts/web".into())].into(), ..Options::default() };
    let rendered = follow_with(&application("shop", &format!("sources: {sources}")), &files, &options).unwrap();
    assert_eq!(spec(&rendered, "shop"), &json!({"replicas": 4, "pool": {"own": "kept", "b": "text", "c": "x,y"}}));
    assert_eq!(rendered.unrendered, []);
    assert_eq!(rendered.warnings[0].message, "version 2.0.0 of the chart web is asked for, and charts/web has 1.0.0");
}

#[test]
fn a_path_out_of_the_repository_and_an_endless_chain_are_refused() {
    let refusal =
        |start: &str, files: &[(&str, &str)]| follow_with(start, files, &Options::default()).unwrap_err().message;
    assert!(refusal(&flux("a", "path: ../other"), &[]).contains("outside the repository"));
    let again = flux("'${NAME}'", "path: apps, postBuild: {substitute: {NAME: '${NAME}a'}}");
    assert!(
        refusal(&flux("a", "path: apps, postBuild: {substitute: {NAME: b}}"), &[("apps/a.yaml", &again)])
            .contains("limit")
    );
}

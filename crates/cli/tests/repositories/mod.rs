//! A repository as it lies: what a folder stands for, what is read of it, and which file a position names.

use std::{
    fs,
    path::{Path, PathBuf},
};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

/// A copy of `tests/repository` at `repo`, with room beside it.
struct Repository(TempDir);

struct Outcome {
    status: i32,
    /// Standard output, and then standard error.
    said: String,
    json: Value,
}

impl Repository {
    fn new() -> Self {
        let (copy, original) =
            (Self(TempDir::new().unwrap()), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/repository"));
        for file in WalkDir::new(&original).into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file()) {
            copy.write(
                file.path().strip_prefix(&original).unwrap().to_str().unwrap(),
                &fs::read_to_string(file.path()).unwrap(),
            );
        }
        copy.write(".git/HEAD", "");
        copy
    }

    fn at(&self, path: &str) -> PathBuf {
        self.0.path().join("repo").join(path)
    }

    fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.at(path).parent().unwrap()).unwrap();
        fs::write(self.at(path), text).unwrap();
    }

    fn replace(&self, path: &str, old: &str, new: &str) {
        self.write(path, &fs::read_to_string(self.at(path)).unwrap().replace(old, new));
    }

    fn run_in(&self, folder: &str, line: &str) -> Outcome {
        let done = cargo_bin_cmd!("skewlab").current_dir(self.at(folder)).args(line.split(' ')).output().unwrap();
        let json = serde_json::from_slice(&done.stdout).unwrap_or_default();
        Outcome {
            status: done.status.code().unwrap(),
            said: String::from_utf8([done.stdout, done.stderr].concat()).unwrap(),
            json,
        }
    }

    fn run(&self, line: &str) -> Outcome {
        self.run_in("", line)
    }

    /// Each Deployment, as `NAMESPACE/NAME=REPLICAS`.
    #[track_caller]
    fn deployments(&self, arguments: &str) -> String {
        let Outcome { status, said, json } = self.run(&format!("run {arguments} -o json"));
        assert_eq!(status, 0, "{said}");
        let all = json["items"].as_array().unwrap().iter().filter(|item| item["kind"] == "Deployment");
        let shown = |it: &Value| {
            format!("{}/{}={}", it["metadata"]["namespace"], it["metadata"]["name"], it["spec"]["replicas"])
        };
        Vec::from_iter(all.map(shown)).join(" ").replace('"', "")
    }

    #[track_caller]
    fn expect(&self, line: &str, status: i32, parts: &[&str]) {
        let outcome = self.run(line);
        assert!(
            outcome.status == status && parts.iter().all(|it| outcome.said.contains(it)),
            "{}: {}",
            outcome.status,
            outcome.said
        );
    }
}

#[test]
fn a_chart_takes_helms_flags_in_helms_order() {
    let repository = Repository::new();
    repository.write("../count", "6");
    for (flags, wanted) in [
        ("", "default/release-name-web=2"),
        ("/Chart.yaml --release-name shop -n store", "store/shop-web=2"),
        (" -f charts/web/values-prod.yaml", "default/release-name-web=5"),
        (" --set replicaCount=7 -f charts/web/values-prod.yaml", "default/release-name-web=7"),
        (" --set replicaCount=7 --set-json replicaCount=8", "default/release-name-web=7"),
        (" --set-file replicaCount=../count", "default/release-name-web=6"),
    ] {
        assert_eq!(repository.deployments(&format!("charts/web{flags}")), wanted);
    }
    repository.expect("run api/prod --set replicas=2", 2, &["for a chart"]);
}

#[test]
fn an_overlay_stands_for_its_build_from_any_working_directory() {
    let repository = Repository::new();
    assert_eq!(repository.deployments("api/prod"), "default/prod-api=4");
    assert_eq!(repository.deployments(repository.at("api/staging").to_str().unwrap()), "default/staging-api=1");
    repository.replace("api/base/api.yaml", "maxSkew: 1", "maxSkew: 0");
    let said = repository.run_in("api/prod", "run .").said;
    assert!(said.starts_with("../base/api.yaml:14:18: error"), "{said}");
}

#[test]
fn values_and_patches_may_be_saved_as_utf_16() {
    let repository = Repository::new();
    for path in ["charts/web/values.yaml", "api/prod/kustomization.yaml", "api/prod/replicas.yaml"] {
        let text = format!("\u{feff}{}", fs::read_to_string(repository.at(path)).unwrap());
        fs::write(repository.at(path), Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
    }
    assert_eq!(repository.deployments("charts/web"), "default/release-name-web=2");
    assert_eq!(repository.deployments("api/prod"), "default/prod-api=4");
}

#[test]
fn a_charts_own_file_is_not_taken_for_terraform() {
    let repository = Repository::new();
    repository.write("charts/web/files/settings.py", "port = 8080\n");
    repository.write("charts/web/templates/settings.yaml", "# {{ .Files.Get \"files/settings.py\" | trim }}\n");
    assert_eq!(repository.deployments("charts/web"), "default/release-name-web=2");
}

#[test]
fn run_asks_which_environment_and_check_judges_each() {
    let repository = Repository::new();
    repository.expect(
        "run .",
        2,
        &["--environment api/prod", "--environment api/staging", "--environment clusters/eu"],
    );
    assert_eq!(repository.deployments(". --environment api/staging"), "default/staging-api=1");
    assert_eq!(repository.deployments("api -e prod"), "default/prod-api=4");
    repository.expect("run api/prod api/staging", 2, &["2 environments"]);
    assert_eq!(repository.deployments("api/prod charts/web"), "default/prod-api=4 default/release-name-web=2");
    repository.expect("run api -e test", 2, &["no environment test", "api/prod"]);

    repository.expect("check api --fail-on error", 0, &["api/prod", "api/staging"]);
    repository.replace("api/prod/replicas.yaml", "replicas: 4", "replicas: 400");
    repository.expect("check api", 1, &["prod-api"]);
    repository.replace("api/prod/replicas.yaml", "replicas: 400", "replicas: -1");
    repository.expect("check api", 2, &["api/prod/replicas.yaml:6:13: error", "api/prod was not checked"]);
}

#[test]
fn a_remote_chart_fails_check_until_it_is_supplied() {
    let repository = Repository::new();
    repository.expect("check clusters/eu", 1, &["releases/cache.yaml:", "helm pull", "--chart web=", "[not-modelled]"]);
    repository.expect("render clusters/eu", 1, &["kind: HelmRelease", "helm pull"]);
    assert_eq!(repository.deployments("clusters/eu --chart web=charts/web"), "default/cache-web=3");
    repository.expect("check clusters/eu --chart web=charts/web --fail-on error", 0, &[]);
}

#[test]
fn a_position_names_the_values_the_template_or_the_patch() {
    let repository = Repository::new();
    repository.write("wrong.yaml", "spread:\n  mode: Sometimes\n");
    repository.expect("run charts/web -f wrong.yaml", 2, &["wrong.yaml:2:9: error"]);

    repository.replace("charts/web/values.yaml", "cpu: 250m", "cpu: 250");
    repository.expect("explain charts/web --pod release-name-web", 0, &["charts/web/values.yaml:10"]);
    repository.replace("charts/web/templates/deployment.yaml", "maxSkew: 1", "maxSkew: 0");
    repository.expect("run charts/web", 2, &["charts/web/templates/deployment.yaml:17:"]);
    repository.replace("charts/web/templates/secret.yaml", "auth.weak", "auth.none.weak");
    repository.expect("run charts/web", 2, &["charts/web/templates/secret.yaml:8:", "nil pointer"]);

    repository.replace("api/base/api.yaml", "cpu: 100m", "cpu: 100");
    let sarif = repository.run("check api/prod -o sarif").json;
    let place = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert!(place["artifactLocation"]["uri"].as_str().unwrap().starts_with("api/"), "{sarif}");
    assert!(place["region"]["endLine"].as_u64() >= place["region"]["startLine"].as_u64(), "{place}");
}

#[test]
fn a_fix_edits_the_values_or_adds_a_patch() {
    let repository = Repository::new();
    repository.replace("charts/web/values.yaml", "cpu: 250m", "cpu: 250");
    repository.expect("check charts/web --fixes", 1, &["+++ charts/web/values.yaml", "-  requests: {cpu: 250,"]);
    repository.replace("api/base/api.yaml", "cpu: 100m", "cpu: 100");
    repository.expect("check api/staging --fixes", 1, &["+++ api/staging/kustomization.yaml", "+patches:"]);
}

#[test]
fn what_is_ignored_or_is_no_manifest_is_passed_over() {
    let repository = Repository::new();
    let api = fs::read_to_string(repository.at("api/base/api.yaml")).unwrap();
    repository.write("plain/api.yaml", &api);
    repository.write("plain/out/old.yaml", &api.replace("name: api\nspec", "name: old\nspec"));
    repository.write("plain/package.json", r#"{"name": "shop"}"#);
    repository.write(".gitignore", "out/\n");
    assert_eq!(repository.deployments("plain"), "default/api=1");
    repository.expect("run plain", 0, &["passed over 1 file that nothing deploys: plain/package.json"]);
    repository.write(".gitignore", "plain/out/*\n");
    assert_eq!(repository.deployments("plain/out"), "default/old=1");
}

#[test]
fn nothing_outside_the_repository_is_read() {
    let repository = Repository::new();
    repository.write("../outside/kustomization.yaml", "resources: [pod.yaml]\n");
    repository.write("../outside/pod.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: far-away}}\n");
    repository.write("api/far/kustomization.yaml", "resources: [../../../outside]\n");
    let mut lines = vec!["render api/far"];
    #[cfg(unix)]
    {
        let link =
            |path| std::os::unix::fs::symlink(repository.at("../outside/pod.yaml"), repository.at(path)).unwrap();
        link("charts/web/templates/far.yaml");
        link("api/staging/far.yaml");
        repository.write("api/staging/kustomization.yaml", "resources: [far.yaml]\n");
        lines.extend(["render charts/web", "render api/staging"]);
    }
    for line in lines {
        let Outcome { status, said, .. } = repository.run(line);
        assert!(status == 2 && said.contains("the repository") && !said.contains("far-away"), "{line}: {said}");
    }
}

#[test]
fn render_prints_what_run_reads() {
    let repository = Repository::new();
    let printed =
        cargo_bin_cmd!("skewlab").current_dir(repository.at("")).args(["render", "api/prod"]).output().unwrap();
    let printed = String::from_utf8(printed.stdout).unwrap();
    assert!(
        printed.contains("# Source: api/base/api.yaml\n") && printed.contains("registry.example.com/api:2"),
        "{printed}"
    );
    repository.write("printed.yaml", &printed);
    assert_eq!(repository.run("run printed.yaml -o json").json, repository.run("run api/prod -o json").json);
}

#[test]
fn a_link_carries_the_files_and_is_a_scenario_anywhere() {
    let repository = Repository::new();
    for arguments in [
        "charts/web -f charts/web/values-prod.yaml --set key=hush-typed",
        "api/prod",
        "clusters/eu --chart web=charts/web",
    ] {
        let said = repository.run(&format!("link {arguments}")).said;
        assert!(!said.contains("warning"), "{arguments}: {said}");
        let text =
            skewlab_manifest::link::decode(said.lines().next().unwrap().split_once('#').unwrap().1).unwrap().text;
        assert!(text.contains("deploy:") && !text.contains("hush"), "{text}");
        let elsewhere = Repository(TempDir::new().unwrap());
        elsewhere.write("scenario.yaml", &text);
        assert_eq!(elsewhere.deployments("scenario.yaml"), repository.deployments(arguments));
    }
}

#[test]
fn a_scenario_deploys_from_its_repository_and_its_steps_find_the_chart_beside_it() {
    let repository = Repository::new();
    let scenario = |spec: &str| format!("apiVersion: skewlab/v1\nkind: Scenario\nspec: {spec}\n");
    repository.write(
        "drills/scale.yaml",
        &scenario("{deploy: {paths: [api/prod]}, steps: [kubectl scale deploy prod-api --replicas 2]}"),
    );
    assert_eq!(repository.deployments("drills/scale.yaml"), "default/prod-api=2");
    repository.write("charts/install.yaml", &scenario("{steps: [helm install shop ./web -f web/values-prod.yaml]}"));
    assert_eq!(repository.deployments("charts"), "default/shop-web=5");
}

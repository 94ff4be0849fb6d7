//! Links, and what they leave out.

use base64::Engine;
use serde_json::Value;
use skewlab_manifest::link::{Comments, LinkError, decode, encode, redact, redact_with};
use skewlab_manifest::read_text;

/// Every private value in it holds `hush`, and nothing else does.
const PRIVATE: &str = include_str!("fixtures/private.yaml");

#[test]
fn a_link_made_by_another_program_opens() {
    // Python's zlib and base64 made this one.
    let link = decode("#v1.y87MS7FSCMhPUVBWeLa1-8X6qVwA&step=2&pod=a%2Fb+c").unwrap();
    assert_eq!(link.text, "kind: Pod # 测试\n");
    assert_eq!(link.view, [("step".into(), "2".into()), ("pod".into(), "a/b+c".into())]);
}

#[test]
fn text_and_view_state_come_back() {
    let link = decode(&encode(PRIVATE, &[("a&b", "c=d #%é")])).unwrap();
    assert_eq!((link.text.as_str(), link.view), (PRIVATE, vec![("a&b".into(), "c=d #%é".into())]));
}

#[test]
fn other_faults_are_told_apart() {
    let link_of = |bytes: &[u8]| {
        let packed = miniz_oxide::deflate::compress_to_vec(bytes, 1);
        format!("v1.{}", base64::prelude::BASE64_URL_SAFE_NO_PAD.encode(packed))
    };
    assert_eq!(decode("#install"), Err(LinkError::NotALink));
    assert_eq!(decode("v2.AAAA"), Err(LinkError::NewerVersion));
    assert_eq!(decode("v1.__<b>__"), Err(LinkError::Damaged));
    assert_eq!(decode("v1.________"), Err(LinkError::Damaged));
    assert_eq!(decode(&link_of(&[0xff])), Err(LinkError::Damaged));
    assert_eq!(decode(&link_of(&vec![b' '; (64 << 20) + 1])), Err(LinkError::TooLarge));
}

#[track_caller]
fn assert_hushed(text: &str) {
    let redacted = redact(text).text;
    let leaks: Vec<&str> = redacted.lines().filter(|line| line.contains("hush")).collect();
    assert!(leaks.is_empty(), "{leaks:?} in\n{redacted}");
}

#[test]
fn private_values_go_and_the_text_stays_valid() {
    assert_hushed(PRIVATE);
    let redacted = redact(PRIVATE).text;
    assert!(!read_text(&redacted).has_errors(), "{:?}", read_text(&redacted).diagnostics);
    insta::assert_snapshot!(redacted);
}

#[test]
fn private_values_go_from_json_which_stays_json() {
    let items: Vec<Value> = read_text(PRIVATE).documents.into_iter().map(|document| document.into_value()).collect();
    let list = serde_json::json!({"apiVersion": "v1", "kind": "List", "items": items});
    for json in [list.to_string(), format!("{list:#}")] {
        assert_hushed(&json);
        serde_json::from_str::<Value>(&redact(&json).text).unwrap();
        for length in (1..json.len()).step_by(23) {
            assert_hushed(&json[..json.floor_char_boundary(length)]);
        }
    }
}

#[test]
fn private_values_go_from_text_that_is_broken_on_any_line() {
    let lines: Vec<&str> = PRIVATE.lines().collect();
    for index in 0..lines.len() {
        let (before, after) = (lines[..index].join("\n"), lines[index..].join("\n"));
        assert_hushed(&before);
        assert_hushed(&format!("{before}\n\t{after}"));
        assert_hushed(&format!("{before}\n[ half typed\n{after}"));
    }
}

#[test]
fn private_values_go_from_text_that_is_commented_out_or_pasted_badly() {
    let each_line = |prefix: &str| PRIVATE.lines().map(|line| format!("{prefix}{line}\n")).collect::<String>();
    assert_hushed(&each_line("# "));
    assert_hushed(&each_line("#"));
    assert_hushed(&each_line("> "));
    assert_hushed(&PRIVATE.replace("  ", "\u{a0} "));
    assert_hushed(&PRIVATE.replace('\n', "\r\n"));
    assert_hushed(&PRIVATE.replace("\n---\n", "\n"));
    assert_hushed(&format!(
        "$ export TOKEN=hush\n$ kubectl create secret generic a --from-literal=b=hush\n```\n{PRIVATE}```"
    ));
}

#[test]
fn a_broken_patch_of_a_secret_goes_whole() {
    assert_hushed(
        "apiVersion: skewlab/v1\nkind: Scenario\nspec:\n steps:\n - kubectl patch secret/db -p '{\"stringData\"{\"password\":\"hush\"}}'",
    );
}

#[test]
fn terraform_keeps_what_decides_placement_and_loses_what_is_private() {
    let variables = "region = \"eu-west-1\"\nletters = [\"a\", \"b\"]\nowner = { mail = \"hush-12\" }\n";
    let bare = format!("{}---\n{variables}", include_str!("fixtures/private.tf"));
    let steps =
        ["terraform plan -var owner=hush-13 -var=region=eu-west-2", "helm install a ./a --set url=hush-14 -f own.yaml"];
    let scenario =
        steps.iter().fold(bare.clone(), |text, step| skewlab_manifest::edit::append_step(&text, step).unwrap());
    let scenario = skewlab_manifest::edit::set_file(&scenario, "own.yaml", "url: hush-15\n").unwrap();
    assert!(redact(&scenario).text.contains("region=eu-west-2"));
    for text in [bare, scenario] {
        let shared = redact(&text).text;
        assert!(!shared.contains("hush") && !shared.contains("424242"), "{shared}");
        let files = read_text(&shared).scenario.unwrap().files;
        assert!(files["terraform.tfvars"].starts_with("region = \"eu-west-1\"\nletters = [\"a\", \"b\"]"), "{shared}");
        let of_helm = ["\"./store\"", "\n  YAML\n"];
        let of_aws = ["\"${var.region}${letter}\"", "token = \"kept\"", "pool\" = \"spare\""];
        for kept in [&of_helm[..], &of_aws].concat() {
            assert!(files["main.tf"].contains(kept), "{kept} in {shared}");
        }
    }
}

#[test]
fn terraform_that_is_cut_anywhere_still_loses_its_helm_values() {
    let text = include_str!("fixtures/private.tf");
    for length in text.find("resource").unwrap()..text.len() {
        let shared = redact(&text[..length]).text;
        assert!((7..=11).all(|number| !shared.contains(&format!("hush-{number}"))), "{shared}");
    }
}

#[test]
fn the_autoscalers_priorities_stay() {
    let text = "{apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-autoscaler-priority-expander}, data: {priorities: '10: [spot]'}}";
    assert_eq!(redact(text).text, text);
    assert!(!redact(&text.replace("-expander", "")).text.contains("spot"));
}

#[test]
fn a_lesson_may_quote_manifests_and_its_solution_is_treated_as_steps() {
    let quote = r#""Write\nenv:\n- name: MODE\n  value: fast""#;
    let lesson = format!(
        "{{apiVersion: skewlab/v1, kind: Scenario, spec: {{start: {{note: {{en: {quote}}}}}, \
         steps: [{{run: kubectl get pods, why: {quote}}}], challenge: {{hints: [{quote}], solution: [SOLUTION]}}}}}}"
    );
    let solved_by = |value| lesson.replace("SOLUTION", &format!("kubectl set env deploy/web MODE={value}"));
    assert_eq!(redact(&solved_by("hush")).text, solved_by("redacted0001"));
}

#[test]
fn private_values_go_after_a_slip_in_the_punctuation() {
    let mut leaks = Vec::new();
    let marks = PRIVATE.match_indices(|c: char| ":[]{},'\"|>&*".contains(c));
    let dashes_of_flags = ["--from", "--env", "-literal", "-p "].iter().flat_map(|flag| PRIVATE.match_indices(flag));
    for (at, mark) in marks.chain(dashes_of_flags.map(|(at, _)| (at, "-"))) {
        for typed in ["", &mark.repeat(2)] {
            let (before, after) = (&PRIVATE[..at], &PRIVATE[at + 1..]);
            let redacted = redact(&format!("{before}{typed}{after}")).text;
            let leak = redacted.lines().find(|line| line.contains("hush"));
            leaks.extend(leak.map(|leak| format!("line {}, {mark:?} as {typed:?}: {leak}", before.lines().count())));
        }
    }
    assert!(leaks.is_empty(), "{leaks:#?}");
}

#[test]
fn a_switch_named_like_a_credential_stays_in_any_spelling() {
    for spelling in ["false", "False", "TRUE", "no", "off", "y"] {
        let text = format!("kind: ServiceAccount\nautomountServiceAccountToken: {spelling}\n");
        assert_eq!(redact(&text).text, text);
    }
}

#[test]
fn a_link_cut_anywhere_in_its_text_or_its_sum_says_so() {
    let link = encode(PRIVATE, &[]);
    let (text, sum) = (2..link.find('&').unwrap() - 1, link.find("&sum").unwrap() + 4..link.len());
    for length in text.chain(sum) {
        assert_eq!(decode(&link[..length]), Err(LinkError::CutOff), "{length}");
    }
}

#[test]
fn no_changed_character_gives_another_text() {
    let link = encode(PRIVATE, &[]);
    for (at, other) in (0..link.len()).flat_map(|at| ["A", "z", "7"].map(|other| (at, other))) {
        let changed = format!("{}{other}{}", &link[..at], &link[at + 1..]);
        assert!(decode(&changed).map_or(true, |link| link.text == PRIVATE), "{other} at {at}");
    }
}

#[test]
fn the_sum_is_the_crc_32_that_other_programs_compute_and_survives_mail() {
    assert!(encode("123456789", &[]).ends_with("&sum=cbf43926"));
    let link = encode(PRIVATE, &[]);
    let wrapped = format!("{}\n {}).", &link[..link.len() - 3], &link[link.len() - 3..]);
    assert_eq!(decode(&wrapped).unwrap().text, PRIVATE);
}

fn pod(container: &str) -> String {
    format!("apiVersion: v1\nkind: Pod\nmetadata: {{name: a}}\nspec:\n  containers:\n  - {container}\n")
}

#[test]
fn placeholders_are_equal_for_equal_values_only() {
    let redacted = redact(&pod("args: [x, 'z', \"x\", '']"));
    assert_eq!((redacted.text, redacted.values), (pod("args: [redacted0001, redacted0002, redacted0001, '']"), 2));
}

#[test]
fn a_text_with_nothing_private_is_unchanged() {
    let text = include_str!("../../../tests/recorded/inputs/clean.yaml");
    assert_eq!(redact_with(text, Comments::Keep).text, text);
}

#[test]
fn comments_go_unless_they_are_asked_for_or_hold_a_parked_min_domains() {
    let bare = pod("name: a\n    # minDomains: 3\n    image: a");
    let text = format!("# One\n--- # Two\n{}  # Four\n", bare.replace("image: a", "image: a # Three"));
    let redacted = redact(&text);
    assert_eq!((redacted.text, redacted.comments), (format!("---\n{bare}"), 4));
    assert_eq!(redact_with(&text, Comments::Keep).text, text);
}

#[test]
fn a_default_that_is_spelt_out_stays() {
    let text = pod("{name: a, image: a, imagePullPolicy: Always, terminationMessagePath: /dev/termination-log}");
    assert_eq!(redact(&text).text, text);
}

#[test]
fn the_autoscalers_flags_and_a_scheduler_plugins_arguments_stay() {
    let plugin = "pluginConfig: [{name: NodeResourcesFit, args: {scoringStrategy: {type: MostAllocated}}}]";
    let patch = r#"kubectl patch deploy cluster-autoscaler -p '{"spec":{"template":{"spec":{"containers":[{"args":["--expander=random"]}]}}}}'"#;
    for text in [
        "{apiVersion: skewlab/v1, kind: ClusterAutoscaler, spec: {args: [--expander, priority]}}".into(),
        pod("{image: registry.k8s.io/cluster-autoscaler:v1, args: ['--nodes=1:5:spot']}"),
        pod("{image: mirror/scaler, command: [./cluster-autoscaler], args: [--expander=random]}"),
        pod("{image: cluster-autoscaler, command: [sh, -c, './cluster-autoscaler --v=4 --expander=random']}"),
        format!("apiVersion: skewlab/v1\nkind: Scenario\nspec:\n  steps:\n  - {patch}"),
        format!(
            "{{apiVersion: kubescheduler.config.k8s.io/v1, kind: KubeSchedulerConfiguration, profiles: [{{{plugin}}}]}}"
        ),
    ] {
        assert_eq!(redact(&text).text, text);
        assert_hushed(&format!("{text}\n---\n{}", pod("{image: app, args: [--expander=hush]}")));
    }
}

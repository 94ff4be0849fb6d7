//! Where each target's search begins: the project's own examples and recordings.

use std::{fs, path::Path};

use skewlab_manifest::link;

pub const TARGETS: [&str; 8] =
    ["manifests", "scenarios", "commands", "queries", "quantities", "links", "expressions", "templates"];

/// The UTF-8 texts in these folders whose names end so, in order of name.
fn texts(folders: &[&str], endings: &[&str]) -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let entries = folders.iter().flat_map(|folder| fs::read_dir(root.join(folder)).expect(folder).flatten());
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| endings.iter().any(|ending| path.to_string_lossy().ends_with(ending)));
    paths.sort();
    paths.iter().flat_map(fs::read_to_string).collect()
}

/// What follows a prefix in the lines of the transcripts in a folder.
fn lines(folder: &str, prefix: &str) -> Vec<String> {
    let texts = texts(&[folder], &[".txt"]);
    texts.iter().flat_map(|text| text.lines()).filter_map(|line| line.strip_prefix(prefix)).map(String::from).collect()
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

pub fn of(target: &str) -> Vec<String> {
    let commands = || lines("crates/commands/tests/commands", "$ ");
    match target {
        "manifests" => texts(&["tests/recorded/inputs", "crates/manifest/tests/fixtures"], &[".yaml", ".json", ".tf"]),
        "scenarios" => {
            let recorded = ["tests/recorded/stories", "tests/recorded/autoscaler", "tests/recorded/eks"];
            texts(
                &[&recorded[..], &["public/examples", "public/lessons", "crates/commands/tests/deploy"]].concat(),
                &[".yaml", ".tf"],
            )
        }
        "commands" => [commands(), CLOUD_COMMANDS.map(String::from).to_vec()].concat(),
        "queries" => {
            let flags = ["jsonpath=", "custom-columns=", " -l ", "--field-selector="];
            let query = |line: &String| Some(flags.iter().find_map(|flag| line.split_once(flag))?.1.replace('\'', ""));
            commands().iter().filter_map(query).chain(words("nodegroup.subnets[].[a,b] nodegroup.{S:status}")).collect()
        }
        "quantities" => words("100m 1.5Gi -2e3 +.5k 8Ei 1n 9223372036854775807 2026-01-01T00:00:00.5+08:00"),
        "links" => vec![format!("#{}", link::encode("kind: Pod # 测试\nkind: Pod\n", &[("pod", "a/b c")]))],
        "expressions" => {
            let cases = lines("crates/terraform/tests", "");
            cases.iter().filter_map(|case| Some(case.split_once("  ==>")?.0.to_owned())).collect()
        }
        "templates" => {
            let cases = lines("crates/render/tests/helm", "");
            cases.iter().filter_map(|case| Some(case.split_once("  ==>")?.0.replace('⏎', "\n"))).collect()
        }
        _ => panic!("there is no target {target}"),
    }
}

const CLOUD_COMMANDS: [&str; 8] = [
    "aws eks create-nodegroup --cluster-name c --nodegroup-name b --subnets subnet-1a --taints key=a,effect=NO_SCHEDULE",
    "aws eks update-nodegroup-config --cluster-name c --nodegroup-name general --labels 'addOrUpdateLabels={a=b}'",
    "aws eks update-nodegroup-version --cluster-name c --nodegroup-name general --force",
    "aws eks delete-nodegroup --cluster-name c --nodegroup-name general\nsleep 10m",
    "aws ec2 describe-volumes --filters Name=status,Values=available --output text",
    "eksctl scale nodegroup --cluster c --name general --nodes 3",
    "sim fail-zone us-east-1a\nsleep 1h\nsim recover us-east-1a",
    "sim use-memory db-0 9Gi\nsim move-node node-a us-east-1b",
];

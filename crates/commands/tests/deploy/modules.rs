//! The story written with the eks and vpc modules, and the page's edits of either form.

use skewlab_api::Str;
use skewlab_commands::{
    Run,
    deploy::{GroupEdit, edit_group},
};
use skewlab_manifest::{
    edit::{append_step, set_file},
    link::redact,
    read_text,
};

use crate::{
    STORY, Terminal, assert_in_order, derive,
    terraform::{APPLY, CONFLICT},
};

const MODULES: &str = include_str!("modules.tf");
const ADDRESS: &str = r#"module.eks.module.eks_managed_node_group["monitoring"].aws_eks_node_group.this[0]"#;

fn applied(old: &str, new: &str) -> Terminal {
    let mut terminal = Terminal::open(1, "", |files| {
        files.insert("main.tf".into(), MODULES.into());
        derive(files, "main.tf", "next.txt", old, new);
    });
    terminal.succeed(APPLY, &["Apply complete!"]);
    terminal.succeed("cp next.txt main.tf", &[]);
    terminal
}

#[test]
fn the_same_steps_meet_the_same_traps_and_so_does_their_link() {
    let text = set_file(STORY, "main.tf", MODULES).unwrap();
    for text in [redact(&text).text, text] {
        let mut bare = Run::start(read_text(STORY), None).unwrap();
        let mut modular = Run::start(read_text(&text), None).unwrap();
        for step in 1..=bare.step_count() {
            let places = [&mut bare, &mut modular].map(|run| {
                run.play_until(step).unwrap();
                Terminal { run: run.clone() }.places().join(" ")
            });
            assert_eq!(places[0], places[1], "step {step}");
        }
        let transcript: String = modular.played().iter().map(|played| played.output.text.as_str()).collect();
        let (replaced, created) = (format!("{ADDRESS} must be replaced +/-"), format!("{ADDRESS} will be created"));
        assert_in_order(
            &transcript,
            &[&replaced, CONFLICT, "in module \"eks\"", &created, "deadline", "\"failed\" ->", "No changes."],
        );
    }
}

#[test]
fn a_group_has_the_modules_defaults() {
    let terminal = applied("general", "general");
    let general = &terminal.run.cluster().cloud().groups().next().unwrap().spec;
    assert_eq!((general.name.len(), &general.name[..8]), (34, "general-"));
    assert_eq!((general.sizes.min, general.sizes.desired, general.sizes.max), (1, 1, 3));
    assert_eq!((general.instance_type.as_str(), general.zones.len()), ("t3.medium", 3));
}

#[test]
fn a_new_desired_size_plans_nothing_and_a_minimum_above_the_live_size_fails() {
    applied("desired_size    = var.zones", "desired_size = 5").succeed("terraform plan", &["No changes."]);
    applied("min_size        = 2", "min_size = 4")
        .fail(APPLY, &["StatusCode: 400", "Minimum capacity 4 can't be greater than desired size 3"]);
}

#[test]
fn the_default_name_prefix_gets_past_the_409() {
    let mut terminal = applied("use_name_prefix = false", "");
    terminal.succeed("terraform apply -var zones=2", &["+/-", "[id=prod:monitoring-2026", "(deposed object"]);
}

#[test]
fn a_groups_zones_and_sizes_can_be_rewritten_in_either_form() {
    let start = STORY
        .replace("  - terraform apply -auto-approve\n  - cp", "  - terraform apply -auto-approve -var zones=3\n  - cp");
    let start = format!("{}{}", &start[..start.find("  - cp").unwrap()], &start[start.find("  files:").unwrap()..]);
    let forms = [
        (
            set_file(&start, "main.tf", MODULES).unwrap(),
            "[module.vpc.private_subnets[0], module.vpc.private_subnets[2]]",
        ),
        (start, "[aws_subnet.private[0].id, aws_subnet.private[2].id]"),
    ];
    for (text, subnets) in forms {
        let run = Run::play(read_text(&text), None).unwrap();
        let zones = Some(vec!["us-east-1a".into(), "us-east-1c".into()]);
        let edit = edit_group(
            run.tools(),
            run.files(),
            "monitoring",
            &GroupEdit { zones, max_size: Some(7), ..GroupEdit::default() },
        )
        .unwrap();
        assert!(edit.text.contains(subnets) && edit.plan.ends_with("-var zones=3"), "{edit:?}");
        let text = append_step(&set_file(&text, &edit.draft, &edit.text).unwrap(), &edit.copy).unwrap();
        let mut terminal = Terminal { run: Run::play(read_text(&text), None).unwrap() };
        terminal.succeed(&edit.plan, &["must be replaced", "-> 7"]);
        terminal.succeed("terraform destroy", &[]);
        terminal.succeed(&edit.apply, &[]);
        assert_eq!(
            terminal.run.cluster().cloud().group("monitoring").unwrap().spec.zones,
            ["us-east-1a", "us-east-1c"].map(Str::from)
        );
    }
}

#[test]
fn an_argument_that_a_group_leaves_to_its_default_is_added() {
    let terminal = applied("general", "general");
    let (cluster, edit) =
        (terminal.run.cluster(), GroupEdit { min_size: Some(0), max_size: Some(9), ..GroupEdit::default() });
    let general = &cluster.cloud().groups().next().unwrap().spec.name;
    assert_in_order(
        &edit_group(terminal.run.tools(), terminal.run.files(), general, &edit).unwrap().text,
        &["general = { min_size = 0, max_size = 9,}"],
    );
}

#[test]
fn bare_terraform_is_applied() {
    let run = Run::play(read_text(MODULES.split("resource \"helm_release\"").next().unwrap()), None).unwrap();
    assert_eq!((run.played()[1].command.as_str(), run.cluster().store().nodes.len()), (APPLY, 4));
}

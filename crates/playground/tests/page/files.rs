//! Editing a file that a step has read.

use skewlab_view::{Action, Answer, File, Link, Mode};

use crate::{EXAMPLE, Page};

fn node(name: &str) -> String {
    format!("apiVersion: v1\nkind: Node\nmetadata: {{name: {name}}}\n")
}

fn group(size: u32) -> String {
    format!(
        r#"resource "aws_eks_node_group" "pool" {{
  cluster_name    = "prod"
  node_group_name = "pool"
  node_role_arn   = "role"
  subnet_ids      = ["us-east-1a"]
  scaling_config {{
    min_size     = 1
    desired_size = {size}
    max_size     = 9
  }}
}}
"#
    )
}

impl Page {
    #[track_caller]
    fn write(&self, name: &str, text: &str, mode: Option<Mode>) -> Self {
        let action = Action::SetFile(File { name: name.into(), text: text.into() });
        self.after(&self.playground.act(&action, mode).unwrap())
    }

    /// The name and text of each, and whether it is waiting to be applied.
    fn tabs(&self) -> Vec<(&str, String, bool)> {
        self.files.iter().map(|tab| (&*tab.file.name, tab.file.text.clone(), tab.unapplied.is_some())).collect()
    }

    fn has_node(&self, name: &str) -> bool {
        self.board.nodes().any(|node| node.name == name)
    }
}

fn applied() -> Page {
    Page::open(EXAMPLE).write("more.yaml", &node("first"), None).run("kubectl apply -f more.yaml")
}

#[test]
fn an_edit_of_an_applied_file_does_nothing_until_it_is_applied_again() {
    let applied = applied();
    let edited = applied.write("more.yaml", &node("sec"), None).write("more.yaml", &node("second"), None);
    assert_eq!((&edited.board, &edited.scenario), (&applied.board, &applied.scenario));
    assert_eq!(edited.tabs(), [("more.yaml", node("second"), true)]);

    let again = edited.act(Action::ApplyFile("more.yaml".into()), None);
    assert_eq!(again.commands()[1..], ["cp edit-2/more.yaml more.yaml", "kubectl apply -f more.yaml"]);
    assert_eq!(again.scenario.steps[0], applied.scenario.steps[0]);
    assert!(again.has_node("first") && again.has_node("second"));
    assert_eq!(again.tabs(), [("more.yaml", node("second"), false)]);

    let third = again.write("more.yaml", &node("third"), None);
    assert_eq!(third.board, again.board);
    assert_eq!(third.act(Action::ApplyFile("more.yaml".into()), None).board.node_count(), 6);
}

#[test]
fn the_console_sees_a_file_as_its_tab_shows_it() {
    let edited = applied().write("more.yaml", &node("second"), None);
    let Answer::Output { text, .. } = edited.playground.command("kubectl apply -f more.yaml --dry-run=server") else {
        panic!("a dry run is no step");
    };
    assert!(text.contains("node/second created"), "{text}");
    for line in ["kubectl apply -f more.yaml", "kubectl apply --filename=./more.yaml", "kubectl apply -f ."] {
        assert!(edited.run(line).has_node("second"), "{line}");
    }
    assert_eq!(edited.run("kubectl cordon first").commands().len(), 2);
}

#[test]
fn an_edit_that_is_discarded_or_typed_back_leaves_the_text_as_it_was() {
    let applied = applied();
    let edited = applied.write("more.yaml", &node("second"), None);
    assert_eq!(edited.write("more.yaml", &node("first"), None).text, applied.text);
    let discard = edited.playground.act(&Action::DiscardFileEdit("more.yaml".into()), None).unwrap();
    assert_eq!(edited.after(&discard).text, applied.text);
}

#[test]
fn a_file_is_written_in_place_if_no_step_has_read_it_and_in_the_starting_setup() {
    let unread = applied().write("other.yaml", "", None).write("other.yaml", &node("other"), None);
    assert!(!unread.text.contains("edit-2"));
    let edited = applied().write("more.yaml", &node("draft"), None);
    let rewritten = edited.write("more.yaml", &node("second"), Some(Mode::Setup));
    assert_eq!(rewritten.text, applied().text.replace("first", "second"));
}

#[test]
fn what_was_created_is_applied_the_next_time() {
    let created = Page::open(EXAMPLE).write("more.yaml", &node("first"), None).run("kubectl create -f more.yaml");
    let edited = created.write("more.yaml", &format!("{}spec: {{unschedulable: true}}\n", node("first")), None);
    assert!(edited.act(Action::ApplyFile("more.yaml".into()), None).node("first").cordoned);
}

#[test]
fn terraform_is_applied_again_and_a_saved_plan_is_made_again() {
    let pasted = Page::open(&group(1));
    let saved = pasted.run("terraform plan -out=next").run("terraform apply next");
    for page in [pasted, saved] {
        let edited = page.write("main.tf", &group(3), None);
        assert_eq!(edited.board.node_count(), 1);
        let again = edited.act(Action::ApplyFile("main.tf".into()), None);
        assert_eq!(again.board.groups[0].desired, 3, "{:?}", again.commands());
    }
}

#[test]
fn a_folder_that_only_looks_like_a_version_keeps_its_tab() {
    let page = applied().write("edit-2/more.yaml", &node("own"), Some(Mode::Setup));
    let page = page.run("kubectl apply -f edit-2/more.yaml");
    assert_eq!(page.tabs(), [("edit-2/more.yaml", node("own"), false), ("more.yaml", node("first"), false)]);
}

#[test]
fn a_link_holds_each_version_that_was_applied() {
    let cases = [(applied(), "more.yaml", node("second")), (Page::open(&group(1)), "main.tf", group(3))];
    for (page, file, edit) in cases {
        let again = page.write(file, &edit, None).act(Action::ApplyFile(file.into()), None);
        let Some(Link::Ready { fragment, .. }) = again.playground.link() else { panic!("it is short") };
        let linked = Page::open(&skewlab_manifest::link::decode(&fragment).unwrap().text);
        assert_eq!((linked.layout(), linked.commands()), (again.layout(), again.commands()));
    }
}

#[test]
fn an_edit_of_a_base_is_applied_again_through_its_overlay() {
    let page = Page::open(EXAMPLE).write("base/node.yaml", &node("first"), None);
    let page = page.write("base/kustomization.yaml", "resources: [node.yaml]\n", None);
    let page = page.write("prod/kustomization.yaml", "resources: [../base]\n", None).run("kubectl apply -k prod");
    let edited = page.write("base/node.yaml", &node("second"), None);
    assert!(edited.has_node("first") && !edited.has_node("second"));
    assert!(edited.act(Action::ApplyFile("base/node.yaml".into()), None).has_node("second"));
}

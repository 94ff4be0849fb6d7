//! A whole cluster as text.

use skewlab_commands::{json_list, store_as_json};

use crate::Terminal;

#[test]
fn replicas_that_are_stamped_from_one_text_read_as_if_each_were_printed() {
    let mut terminal = Terminal::open();
    // Some are placed and some are not, and one differs in its metadata.
    terminal.succeed("kubectl create deployment many --image=nginx --replicas=400");
    let pods = terminal.cluster.store().pods.iter().filter(|pod| pod.metadata.name.starts_with("many-"));
    let (placed, pending): (Vec<_>, Vec<_>) = pods.cloned().partition(|pod| pod.node.is_some());
    assert!(placed.len() > 20 && !pending.is_empty());
    terminal.succeed(&format!("kubectl annotate pod {} note='<a & b>'", placed[3].metadata.name));

    let store = terminal.cluster.store();
    assert_eq!(String::from_iter(store_as_json(store)), String::from_iter(json_list(store.items())));
}

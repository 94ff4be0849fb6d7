//! Finds what moved between two boards.

use std::collections::BTreeMap;

use crate::{Board, Pod};

/// A pod that stands where none of its workload stood before. Pods are named `namespace/name`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub pod: String,
    /// The pod of the earlier board that it is, or that it replaces.
    pub from: Option<String>,
}

/// A replay renames a Deployment's pods, so a new name in an old place does not count as a move.
pub fn moves(before: &Board, after: &Board) -> Vec<Move> {
    let key = |pod: &Pod| pod.id.key();
    let mut earlier: BTreeMap<_, _> = before.pods().map(|(pod, place)| (key(pod), (pod, place))).collect();
    let mut moves = Vec::new();
    let mut newcomers = Vec::new();
    for (pod, place) in after.pods() {
        match earlier.remove(&key(pod)) {
            Some((_, was)) if was == place => {}
            Some(_) => moves.push(Move { pod: key(pod), from: Some(key(pod)) }),
            None => newcomers.push((pod, place)),
        }
    }

    let mut gone: BTreeMap<_, BTreeMap<_, Vec<String>>> = BTreeMap::new();
    for (name, (pod, place)) in earlier {
        gone.entry(&pod.workload).or_default().entry(place).or_default().push(name);
    }
    newcomers.retain(|(pod, place)| gone.get_mut(&pod.workload).and_then(|at| at.get_mut(place)?.pop()).is_none());
    let mut vacated: BTreeMap<_, _> =
        gone.into_iter().map(|(workload, places)| (workload, places.into_values().flatten())).collect();
    for (pod, _) in newcomers {
        moves.push(Move { pod: key(pod), from: vacated.get_mut(&pod.workload).and_then(Iterator::next) });
    }
    moves
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Node, ObjectId, Zone};

    /// A board of one workload, from each node's name and pods.
    fn board(nodes: &[(&str, &[&str])]) -> Board {
        let pod = |name: &&str| Pod { id: ObjectId::new("Pod", "ns", name), ..Pod::default() };
        let nodes = nodes.iter().map(|(name, pods)| Node {
            name: name.to_string(),
            pods: pods.iter().map(pod).collect(),
            ..Node::default()
        });
        Board { zones: vec![Zone { nodes: nodes.collect(), ..Zone::default() }], ..Board::default() }
    }

    #[test]
    fn a_renamed_pod_in_the_same_place_has_not_moved() {
        assert_eq!(moves(&board(&[("a", &["web-1"])]), &board(&[("a", &["web-2"])])), []);
    }

    #[test]
    fn a_replacement_elsewhere_comes_from_the_pod_that_went() {
        let before = board(&[("a", &["web-1"]), ("b", &["web-2"])]);
        let after = board(&[("a", &[]), ("b", &["web-3", "web-4", "web-5"])]);
        assert_eq!(
            moves(&before, &after),
            [
                Move { pod: "ns/web-4".into(), from: Some("ns/web-1".into()) },
                Move { pod: "ns/web-5".into(), from: None }
            ]
        );
    }
}

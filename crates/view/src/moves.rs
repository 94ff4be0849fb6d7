//! Finds what moved between two boards.

use std::collections::BTreeMap;

use crate::{Board, Move, ObjectId};

/// Where a pod stands.
pub struct Seat {
    pub pod: String,
    pub workload: ObjectId,
    /// Anything that is the same for the same place.
    pub place: String,
}

/// Between two boards that are not folded.
pub fn moves(before: &Board, after: &Board) -> Vec<Move> {
    let [before, after] = [before, after].map(|board| {
        Vec::from_iter(board.pods().map(|(pod, place)| Seat {
            pod: pod.id.key(),
            workload: pod.workload.clone(),
            place: place.map(|(zone, node)| format!("{zone}/{node}")).unwrap_or_default(),
        }))
    });
    let named = |(seat, origin): (usize, Option<usize>)| Move {
        pod: after[seat].pod.clone(),
        from: origin.map(|origin| before[origin].pod.clone()),
    };
    moves_among(&before, &after).into_iter().map(named).collect()
}

/// Each pod that moved, by its index in `after`, with the index in `before` that it set out from.
/// A replay renames a Deployment's pods, so a new name in an old place does not count as a move.
pub fn moves_among(before: &[Seat], after: &[Seat]) -> Vec<(usize, Option<usize>)> {
    let mut earlier = BTreeMap::new();
    earlier.extend(before.iter().enumerate().map(|(index, seat)| (&seat.pod, index)));
    let (mut moves, mut newcomers) = (Vec::new(), Vec::new());
    for (index, seat) in after.iter().enumerate() {
        match earlier.remove(&seat.pod) {
            Some(origin) if before[origin].place == seat.place => {}
            Some(origin) => moves.push((index, Some(origin))),
            None => newcomers.push(index),
        }
    }

    let mut gone: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for origin in earlier.into_values() {
        gone.entry((&before[origin].workload, &*before[origin].place)).or_default().push(origin);
    }
    newcomers
        .retain(|&index| gone.get_mut(&(&after[index].workload, &*after[index].place)).and_then(Vec::pop).is_none());
    for index in newcomers {
        let workload = &after[index].workload;
        let mut places = gone.range_mut((workload, "")..).take_while(|((of, _), _)| *of == workload);
        moves.push((index, places.find_map(|(_, origins)| origins.pop())));
    }
    moves
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Node, Pod, Zone};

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

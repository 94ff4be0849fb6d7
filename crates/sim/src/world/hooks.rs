//! How a controller says what wakes it.

use skewlab_api::{Key, Kind, Object, ObjectId, Pod, Str, sorting::Sort};

use super::{Agenda, ApiError, Change, Ticket, World};

type Watcher = fn(&mut World, &Change);
type Listener = fn(&mut World, Notice<'_>);
type Manager = fn(&mut Agenda, Key) -> Ticket;
type Mutator = fn(&World, &mut Pod);
type Webhook = fn(&mut World, &Object) -> Result<(), ApiError>;

/// A watcher runs inside the write that it is told of. It may wake tasks and take notes in its own memory, and leaves
/// writing to the tasks.
pub(crate) enum Hook {
    /// It acts on the spec of this kind. Its task for an object is woken when that changes, and when what it owns does.
    Manages(Kind, Manager),
    Watches(Kind, Watcher),
    WatchesAll(Watcher),
    /// It is told only of the creation of pods.
    WatchesNewPods(Watcher),
    /// It is told only of writes that remove a pod, or leave it finished or on its way out.
    WatchesEndingPods(Watcher),
    /// It is told of those writes, and of all to other kinds.
    WatchesAllButActivePods(Watcher),
    Hears(Listener),
    /// It is asked before an object of a kind that is not modelled is created or updated, and may refuse it.
    Admits(Webhook),
    /// It may change each new pod, once the API server has admitted it.
    Mutates(Mutator),
}

/// News that is not a write. It is how one part reaches another that it does not import.
#[derive(Clone, Copy)]
pub(crate) enum Notice<'a> {
    /// The object has no controller, and may have come within a selector's reach.
    Orphan(&'a Object),
    /// The node has changed that this pod is on, or that the scheduler holds for it.
    NodeChanged(&'a Pod),
    ClaimChanged {
        pod: &'a Pod,
        is_removed: bool,
    },
    /// A disk that this pod waits for has left its node.
    DiskDetached(&'a Key),
    /// This Deployment or Rollout is about to be synced.
    RolloutMoves(&'a ObjectId),
    /// The demand on this workload has changed.
    LoadChanged(&'a ObjectId),
    GroupsChanged,
    /// Karpenter has run a batch, or has more on offer.
    Provisioned,
    /// The EKS cluster has been made, changed or deleted.
    ClusterChanged,
    /// A zone has failed or recovered.
    CapacityChanged,
    /// EC2 will end this node's machine in two minutes.
    SpotInterruption(&'a Str),
    /// The cluster is about to have this many pods, which may be more than it has any use for.
    ManyPods(usize),
    /// The VPC CNI has other settings.
    AddressesChanged,
}

/// All the hooks, sorted by occasion. On each, they run in the order in which they were given.
#[derive(Debug, Default)]
pub(crate) struct Hooks {
    managers: Vec<(Kind, Manager)>,
    /// Each list includes the watchers of all kinds.
    watchers: Vec<(Kind, Vec<Watcher>)>,
    watchers_of_all: Vec<Watcher>,
    /// Most writes are to pods, and most watchers have no use for most of them. By [`pod_occasion`].
    pod_watchers: [Vec<Watcher>; 4],
    listeners: Vec<Listener>,
    webhooks: Vec<Webhook>,
    mutators: Vec<Mutator>,
}

impl Hooks {
    pub fn new(controllers: &[&[Hook]]) -> Self {
        let mut hooks = Self::default();
        for hook in controllers.iter().copied().flatten() {
            match hook {
                Hook::Manages(kind, wake) => hooks.managers.push((kind.clone(), *wake)),
                Hook::Watches(Kind::Pod, watch) => hooks.watch_pods(0, *watch),
                Hook::WatchesNewPods(watch) => hooks.watch_pods(NEW, *watch),
                Hook::WatchesEndingPods(watch) => hooks.watch_pods(ENDING, *watch),
                Hook::Watches(kind, watch) => match hooks.watchers.iter_mut().find(|(known, _)| known == kind) {
                    Some((_, watchers)) => watchers.push(*watch),
                    None => hooks.watchers.push((kind.clone(), [&hooks.watchers_of_all[..], &[*watch]].concat())),
                },
                Hook::WatchesAll(watch) | Hook::WatchesAllButActivePods(watch) => {
                    hooks.watchers_of_all.push(*watch);
                    hooks.watch_pods(if matches!(hook, Hook::WatchesAll(_)) { 0 } else { ENDING }, *watch);
                    hooks.watchers.iter_mut().for_each(|(_, watchers)| watchers.push(*watch));
                }
                Hook::Hears(hear) => hooks.listeners.push(*hear),
                Hook::Admits(admit) => hooks.webhooks.push(*admit),
                Hook::Mutates(mutate) => hooks.mutators.push(*mutate),
            }
        }
        // Nearly all writes are to pods and their owners, which come last among the kinds.
        hooks.managers.order_by(|(one, _), (other, _)| other.cmp(one));
        hooks.watchers.order_by(|(one, _), (other, _)| other.cmp(one));
        hooks
    }

    fn watch_pods(&mut self, needed: usize, watch: Watcher) {
        let lists = self.pod_watchers.iter_mut().enumerate();
        lists.filter(|(occasion, _)| occasion & needed == needed).for_each(|(_, watchers)| watchers.push(watch));
    }

    pub(super) fn manager_of(&self, kind: &Kind) -> Option<Manager> {
        find(&self.managers, kind).copied()
    }

    pub(super) fn watchers_of(&self, change: &Change) -> &[Watcher] {
        match change.object() {
            Object::Pod(pod) => &self.pod_watchers[pod_occasion(change, pod)],
            other => find(&self.watchers, &other.kind()).unwrap_or(&self.watchers_of_all),
        }
    }

    pub(super) fn listeners(&self) -> &[Listener] {
        &self.listeners
    }

    pub(super) fn mutators(&self) -> &[Mutator] {
        &self.mutators
    }

    pub(super) fn webhooks(&self) -> &[Webhook] {
        &self.webhooks
    }
}

const NEW: usize = 1;
const ENDING: usize = 2;

/// Which of [`NEW`] and [`ENDING`] hold.
fn pod_occasion(change: &Change, pod: &Pod) -> usize {
    NEW * usize::from(change.old.is_none()) + ENDING * usize::from(change.new.is_none() || !pod.is_active())
}

/// The lists are so short that this is quicker than hashing.
fn find<'a, T>(by_kind: &'a [(Kind, T)], kind: &Kind) -> Option<&'a T> {
    by_kind.iter().find(|(known, _)| known == kind).map(|(_, value)| value)
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use skewlab_api::{Namespace, Node, Timestamp};

    use super::*;
    use crate::world::{Chance, Memory};

    static CALLS: Memory<Vec<String>> = Memory::new();

    fn note(world: &mut World, who: &str) {
        let call = format!("{who} {}", world.store.log().len());
        world.memory[&CALLS].push(call);
    }

    const FIRST: &[Hook] = &[Hook::WatchesAll(|world, _| note(world, "first"))];
    const NODES: &[Hook] = &[Hook::Watches(Kind::Node, |world, _| note(world, "nodes"))];
    const LAST: &[Hook] = &[Hook::WatchesAll(|world, _| note(world, "last"))];
    const PODS: &[Hook] = &[
        Hook::WatchesEndingPods(|world, _| note(world, "ending")),
        Hook::WatchesNewPods(|world, _| note(world, "new")),
    ];
    static HOOKS: LazyLock<Hooks> = LazyLock::new(|| Hooks::new(&[FIRST, NODES, PODS, LAST]));

    fn world() -> World {
        World::new(&HOOKS, Chance::new(1, 1), Timestamp::default())
    }

    #[test]
    fn watchers_are_called_inside_each_write_in_the_order_of_their_rows() {
        let mut world = world();
        world.put(Node::default());
        world.put(Namespace::default());
        world.edit(&Node::default(), |_| {});
        assert_eq!(world.memory[&CALLS], ["first 1", "nodes 1", "last 1", "first 2", "last 2"]);
    }

    #[test]
    fn some_watchers_see_only_the_beginning_or_the_end_of_a_pod() {
        let (mut world, pod) = (world(), Pod::default());
        world.put(pod.clone());
        world.edit(&pod, |pod| pod.node = Some("a".into()));
        world.edit(&pod, |pod| pod.metadata.deletion_timestamp = Some(Timestamp::default()));
        world.remove(&ObjectId::of(&pod));
        assert_eq!(
            world.memory[&CALLS].join(", "),
            "first 1, new 1, last 1, first 2, last 2, first 3, ending 3, last 3, first 4, ending 4, last 4"
        );
    }

    #[test]
    fn a_copy_of_the_world_has_a_memory_of_its_own() {
        let mut world = world();
        world.put(Namespace::default());
        let mut copy = world.clone();
        copy.put(Node::default());
        assert_eq!((world.memory[&CALLS].len(), copy.memory[&CALLS].len()), (2, 5));
    }
}

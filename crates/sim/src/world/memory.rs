//! What controllers remember outside the store, as the real ones do in their own processes.
//!
//! A controller declares a private `static ORDERS: Memory<Orders>`, and finds its value at `world.memory[&ORDERS]`.
//! The static is only a key. Each world has its own value, which begins as the default and is copied with the world.

use std::{
    any::Any,
    cell::OnceCell,
    fmt::Debug,
    marker::PhantomData,
    ops::{Index, IndexMut},
    sync::{
        LazyLock,
        atomic::{AtomicUsize, Ordering},
    },
};

/// How many keys there can be. A fixed number lets a value be made on its first reading.
const SLOTS: usize = 64;

pub(crate) struct Memory<T> {
    /// Given out on first use. Nothing goes through the slots in order, so the number reaches no result.
    slot: LazyLock<usize>,
    value: PhantomData<fn() -> T>,
}

impl<T> Memory<T> {
    pub const fn new() -> Self {
        Self { slot: LazyLock::new(next_slot), value: PhantomData }
    }
}

fn next_slot() -> usize {
    static TAKEN: AtomicUsize = AtomicUsize::new(0);
    let slot = TAKEN.fetch_add(1, Ordering::Relaxed);
    assert!(slot < SLOTS, "there are more memories than SLOTS");
    slot
}

trait Value: Any + Debug {
    fn copied(&self) -> Box<dyn Value>;
}

impl<T: Any + Clone + Debug> Value for T {
    fn copied(&self) -> Box<dyn Value> {
        Box::new(self.clone())
    }
}

#[derive(Debug)]
struct Held(Box<dyn Value>);

impl Clone for Held {
    fn clone(&self) -> Self {
        Self(self.0.copied())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Memories(Box<[OnceCell<Held>]>);

impl Default for Memories {
    fn default() -> Self {
        Self(vec![OnceCell::new(); SLOTS].into())
    }
}

impl<T: Any + Clone + Debug + Default> Index<&Memory<T>> for Memories {
    type Output = T;

    #[inline]
    fn index(&self, key: &Memory<T>) -> &T {
        let value: &dyn Any = &*self.0[*key.slot].get_or_init(|| Held(Box::<T>::default())).0;
        value.downcast_ref().expect("a slot holds its key's type")
    }
}

impl<T: Any + Clone + Debug + Default> IndexMut<&Memory<T>> for Memories {
    #[inline]
    fn index_mut(&mut self, key: &Memory<T>) -> &mut T {
        let slot = &mut self.0[*key.slot];
        slot.get_or_init(|| Held(Box::<T>::default()));
        let value: &mut dyn Any = &mut *slot.get_mut().expect("it was just filled").0;
        value.downcast_mut().expect("a slot holds its key's type")
    }
}

//! A list whose copies share their common beginning.

use std::{borrow::Cow, cell::OnceCell, ops::Deref, rc::Rc};

/// A list that grows only at its end. A copy keeps apart what it adds, until it is read as one slice: that costs as
/// much as copying it all, which the journal's own methods avoid.
#[derive(Debug)]
pub struct Journal<T> {
    shared: Rc<Vec<T>>,
    own: Vec<T>,
    joined: OnceCell<Rc<Vec<T>>>,
}

impl<T> Default for Journal<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for Journal<T> {
    fn from(items: Vec<T>) -> Self {
        Self { shared: Rc::new(items), own: Vec::new(), joined: OnceCell::new() }
    }
}

impl<T: Clone> Clone for Journal<T> {
    fn clone(&self) -> Self {
        let (shared, own) = match self.joined.get() {
            Some(all) => (all.clone(), Vec::new()),
            None => (self.shared.clone(), self.own.clone()),
        };
        Self { shared, own, joined: OnceCell::new() }
    }
}

impl<T: Clone> Journal<T> {
    pub fn push(&mut self, item: T) {
        if let Some(all) = self.joined.take() {
            (self.shared, self.own) = (all, Vec::new());
        }
        match Rc::get_mut(&mut self.shared) {
            Some(all) if self.own.is_empty() => all.push(item),
            Some(all) => all.extend(self.own.drain(..).chain([item])),
            None => self.own.push(item),
        }
    }

    pub fn len(&self) -> usize {
        self.shared.len() + self.own.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn first(&self) -> Option<&T> {
        self.shared.first().or(self.own.first())
    }

    pub fn last(&self) -> Option<&T> {
        self.own.last().or(self.shared.last())
    }

    /// What was added after it had this length.
    pub fn since(&self, length: usize) -> Cow<'_, [T]> {
        match length.checked_sub(self.shared.len()) {
            Some(skipped) => self.own[skipped..].into(),
            None if self.own.is_empty() => self.shared[length..].into(),
            None => [&self.shared[length..], &self.own].concat().into(),
        }
    }
}

impl<T: Clone> Deref for Journal<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        if self.own.is_empty() { &self.shared } else { self.joined.get_or_init(|| Rc::new(self.since(0).into_owned())) }
    }
}

impl<'a, T: Clone> IntoIterator for &'a Journal<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_go_their_own_ways_from_a_shared_beginning() {
        let mut original = Journal::from(vec![1, 2]);
        let mut copy = original.clone();
        original.push(3);
        copy.push(4);
        assert!(Rc::ptr_eq(&original.shared, &copy.shared));
        assert_eq!((copy.len(), copy.first(), copy.last()), (3, Some(&1), Some(&4)));
        assert_eq!([1, 2, 3].map(|length| copy.since(length).to_vec()), [vec![2, 4], vec![4], vec![]]);

        assert_eq!(*copy, [1, 2, 4]);
        let second_copy = copy.clone();
        copy.push(5);
        original.push(6);
        assert_eq!([&*original, &*copy, &*second_copy], [&[1, 2, 3, 6][..], &[1, 2, 4, 5], &[1, 2, 4]]);
    }
}

//! A list that is copied a page at a time.

use std::{
    ops::{Index, IndexMut},
    rc::Rc,
};

const PAGE: usize = 64;

/// A growing list. Its copies share each page until one of them writes to it.
#[derive(Clone, Debug)]
pub struct Pages<T>(Vec<Rc<Vec<T>>>);

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Pages<T> {
    /// Returns the item's position.
    pub fn push(&mut self, item: T) -> usize {
        if self.0.last().is_none_or(|last| last.len() == PAGE) {
            // Most lists are short, and a list that has filled one page is likely to fill the next.
            self.0.push(Rc::new(Vec::with_capacity(if self.0.is_empty() { 0 } else { PAGE })));
        }
        let full = self.0.len() - 1;
        let last = Rc::make_mut(&mut self.0[full]);
        last.push(item);
        full * PAGE + last.len() - 1
    }
}

impl<T> Index<usize> for Pages<T> {
    type Output = T;

    #[inline]
    fn index(&self, position: usize) -> &T {
        &self.0[position / PAGE][position % PAGE]
    }
}

impl<T: Clone> IndexMut<usize> for Pages<T> {
    #[inline]
    fn index_mut(&mut self, position: usize) -> &mut T {
        &mut Rc::make_mut(&mut self.0[position / PAGE])[position % PAGE]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_takes_only_the_pages_that_it_writes_to() {
        let mut original = Pages::default();
        (0..3 * PAGE - 1).for_each(|number| assert_eq!(original.push(number), number));
        let mut copy = original.clone();
        copy[PAGE] = 0;
        assert_eq!((copy.push(7), original.push(8)), (3 * PAGE - 1, 3 * PAGE - 1));
        assert_eq!([original[PAGE], copy[PAGE], original[3 * PAGE - 1], copy[3 * PAGE - 1]], [PAGE, 0, 8, 7]);
        assert!(Rc::ptr_eq(&original.0[0], &copy.0[0]));
    }
}

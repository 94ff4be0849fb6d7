//! Collections for a cluster's state, which is copied far more often than any one part of it changes.

mod journal;
mod ordered;
mod paged_map;
mod pages;
mod positions;

pub use self::{journal::Journal, ordered::Ordered, paged_map::PagedMap, pages::Pages, positions::Positions};

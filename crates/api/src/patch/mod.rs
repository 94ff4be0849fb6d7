//! The ways to change an object by a patch.

mod json_patch;
mod merge;

pub use self::{
    json_patch::json_patch,
    merge::{Applied, merge, strategic, three_way},
};

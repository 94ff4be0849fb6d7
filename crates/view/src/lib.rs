//! What the page asks of the engine, and the plain data that it gets back.
//!
//! This crate knows no Kubernetes rule and depends on no engine crate, so the page stays small and builds apart
//! from the engine. Nothing here is stored: the page and its worker always come from one build.

mod action;
mod answers;
mod board;
mod capacity;
mod cloud;
mod data;
mod details;
mod files;
mod folding;
mod form;
mod ids;
mod lesson;
mod load;
mod moves;
mod placing;
mod protocol;
mod scenario;
mod splice;
mod story;
mod timeline;

pub use action::*;
pub use answers::*;
pub use board::*;
pub use capacity::*;
pub use cloud::*;
use data::view_data;
pub use details::*;
pub use files::*;
pub use folding::*;
pub use form::*;
pub use ids::*;
pub use lesson::*;
pub use load::*;
pub use moves::*;
pub use placing::*;
pub use protocol::*;
pub use scenario::*;
pub use splice::*;
pub use story::*;
pub use timeline::*;

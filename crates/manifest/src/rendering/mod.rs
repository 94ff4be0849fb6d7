//! What is asked of the renderer, and what it answers.
//!
//! The renderer is `skewlab-render`. In a browser it is a WebAssembly module of its own, so all of this is plain data.
//! A path leads from the repository's root, in the form that [`folder::join`](crate::folder::join) gives.

mod build;
mod files;
mod helm;
mod output;
mod request;

pub use self::build::{Build, is_followed};
pub use self::files::{Files, Memory, Recorder, Unread, as_text, is_archive};
pub use self::helm::{install_rank, served_by};
pub use self::output::{At, Chart, Discovery, Environment, Fault, Object, Place, Rendered, Tool};
pub use self::request::{Call, Job, Options, Release, SetAs, Values};

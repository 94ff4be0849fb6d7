//! Go's `text/template`, with the functions of Sprig and Helm.
//!
//! A text keeps [`Mark`]s, which say for each line which template wrote it and which values it holds.

mod bytes;
mod failure;
mod format;
mod functions;
mod machine;
mod meter;
mod methods;
mod parse;
mod patterns;
mod run;
mod scan;
mod trace;
mod tree;
mod value;
mod version;

pub(crate) use self::bytes::from_bytes;
pub(crate) use self::failure::{Failure, Outcome};
pub(crate) use self::machine::Machine;
pub(crate) use self::meter::Meter;
pub(crate) use self::patterns::{glob, regex};
pub(crate) use self::trace::{Finder, Mark, Settings, Source, Straight};
pub(crate) use self::value::{Data, ListType, Map, MapType, Value};
pub(crate) use self::version::{Version, satisfies};

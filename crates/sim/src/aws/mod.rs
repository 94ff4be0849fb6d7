//! What is AWS's: its labels, the forms of its names, its instance types and its disk driver. Only facts, and no state.

pub(crate) mod ebs;
mod instance_types;
pub(crate) mod labels;
pub(crate) mod names;

pub use self::instance_types::InstanceType;

//! Scenario text: reading it into objects, editing it in place, and sharing it as a link.
//!
//! Text is cut into documents (`layout`), and each is parsed on its own (`syntax`), so that a fault in one hides
//! nothing in another. Reading gives values and no positions. Those come from a second parse, of one document or one item
//! of a long List, when a diagnostic or an edit asks for them.

mod deploy;
mod diagnostic;
mod file;
mod group_edit;
mod layout;
mod read;
mod render;
mod scenario;
mod source;
mod syntax;
pub mod terraform;
mod text;

pub mod dump;
pub mod edit;
pub mod expectation;
pub mod folder;
pub mod kind;
pub mod limits;
pub mod link;
pub mod printed;
pub mod rendering;
pub mod shell;
pub mod user_data;

pub use deploy::Deploy;
pub use diagnostic::{Diagnostic, Severity, Span};
pub use expectation::Line;
pub use group_edit::GroupEdit;
pub use read::{
    Content, Document, Documents, Environment, Manifests, Role, Unrendered, parse_value, parse_values, parse_written,
    read, read_shared, read_text,
};
pub use scenario::{Challenge, Goal, LANGUAGES, Question, Scenario, Start, Step, Text};
pub use source::{Origin, Purpose, Source};
pub use syntax::written::{Form, Written, plain_value};

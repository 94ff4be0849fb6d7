//! The files that a scenario's steps can read.

use crate::view_data;

view_data! {
    pub struct File {
        pub name: String,
        pub text: String,
    }

    /// A file of the scenario, in its latest version.
    pub struct FileTab {
        pub file: File,
        /// If it was edited after a step read it: the commands that would apply it again.
        pub unapplied: Option<Vec<String>>,
    }
}

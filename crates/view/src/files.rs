//! A scenario's files: those that its steps read, and those that it deploys.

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

    /// What a scenario deploys from its files.
    pub struct Repository {
        /// Of the environment.
        pub name: String,
        /// Whether none has been chosen yet.
        pub asks: bool,
        /// The one that people edit first, such as a chart's values.
        pub main_file: Option<String>,
        /// The files that rendering reads.
        pub read: Vec<String>,
    }

    /// One way to deploy a repository.
    pub struct Environment {
        pub name: String,
        pub path: String,
        /// Empty for plain files.
        pub tool: String,
        /// A values file over a chart's own.
        pub values: Option<String>,
    }

    /// A folder as a text.
    pub struct Opened {
        pub text: String,
        /// How many of its YAML and JSON files are plainly something else.
        pub passed_over: usize,
    }
}

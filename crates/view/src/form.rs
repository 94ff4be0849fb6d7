//! The forms that add and change workloads, nodes and node groups. The engine says what each row is, and the page only draws it.

use skewlab_phrase::Phrase;

use crate::{ObjectId, Place, view_data};

view_data! {
    pub struct Form {
        /// What it changes or would add. For a group's node that is the group.
        pub object: ObjectId,
        pub source: Option<Place>,
        /// What a change in it does.
        pub note: Phrase,
        pub rows: Vec<FormRow>,
        /// What adding it would write. Empty for what is there already.
        pub yaml: String,
    }

    pub struct FormRow {
        pub key: String,
        pub control: Control,
        pub label: Phrase,
        /// Its name in the YAML.
        pub field: String,
        pub value: String,
        pub suggestions: Vec<Suggestion>,
        pub note: Option<Phrase>,
        /// It belongs to the item above it.
        pub is_nested: bool,
        pub is_wide: bool,
        /// A change replaces machines, so its plan is shown first.
        pub replaces: bool,
    }

    #[derive(Copy, Eq)]
    pub enum Control {
        /// A heading. Each of its suggestions adds an item.
        Section,
        /// The head of an entry of a list. Setting it to its own value removes the entry.
        Item,
        Text,
        Count,
        /// One of its suggestions.
        Choice,
        /// A value that no control could express.
        Fixed,
    }

    pub struct Suggestion {
        pub value: String,
        pub label: Phrase,
        pub note: Option<Phrase>,
    }
}

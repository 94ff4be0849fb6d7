//! A change to a node group, wherever its text is.

/// What is `None` stays as it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GroupEdit {
    pub zones: Option<Vec<String>>,
    /// Of a managed group.
    pub instance_type: Option<String>,
    pub min_size: Option<u32>,
    pub max_size: Option<u32>,
    pub desired_size: Option<u32>,
}

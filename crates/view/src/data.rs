//! What all of the page's data derives.

/// Declares types that cross to the page. They are compared so that only what changed is redrawn.
macro_rules! view_data {
    ($($item:item)*) => {
        $(#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)] $item)*
    };
}
pub(crate) use view_data;

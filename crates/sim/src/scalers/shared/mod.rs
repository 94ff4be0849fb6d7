//! What any scaler of nodes needs: a picture of a node that is not there yet, packing, and why a node stays.

pub(super) mod packing;
pub(super) mod size;
pub(super) mod standing;
pub(super) mod template;

//! The API server's refusals.

use std::fmt;

use skewlab_api::{Kind, ObjectId, validate::FieldError};

/// `Display` gives the server's message.
#[derive(Clone, Debug)]
pub enum ApiError {
    NotFound(ObjectId),
    AlreadyExists(ObjectId),
    Invalid(ObjectId, Vec<FieldError>),
    Forbidden(ObjectId, String),
    /// Forbidden by a namespace's ResourceQuota or LimitRange, rather than wrong in itself.
    OverLimit(ObjectId, String),
    BadRequest(String),
    TooManyRequests(String),
    Internal(String),
}

impl ApiError {
    /// What kubectl prints in `Error from server (...)`.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::NotFound(_) => "NotFound",
            Self::AlreadyExists(_) => "AlreadyExists",
            Self::Invalid(..) => "Invalid",
            Self::Forbidden(..) | Self::OverLimit(..) => "Forbidden",
            Self::BadRequest(_) => "BadRequest",
            Self::TooManyRequests(_) => "TooManyRequests",
            Self::Internal(_) => "InternalError",
        }
    }
}

fn with_group(name: &str, kind: &Kind) -> String {
    if kind.group().is_empty() { name.to_owned() } else { format!("{name}.{}", kind.group()) }
}

/// `deployments.apps`
pub(crate) fn resource_name(kind: &Kind) -> String {
    with_group(&kind.plural().map_or_else(|| format!("{}s", kind.name().to_lowercase()), str::to_owned), kind)
}

/// Several faults in one message, as the API server joins them.
pub(crate) fn aggregate(mut faults: Vec<String>) -> String {
    let mut seen = std::collections::BTreeSet::new();
    faults.retain(|fault| seen.insert(fault.clone()));
    if faults.len() == 1 { faults.concat() } else { format!("[{}]", faults.join(", ")) }
}

impl fmt::Display for ApiError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = |id: &ObjectId| format!("{} {:?}", resource_name(&id.kind), id.key.name);
        match self {
            Self::NotFound(id) => write!(f, "{} not found", named(id)),
            Self::AlreadyExists(id) => write!(f, "{} already exists", named(id)),
            Self::Forbidden(id, why) | Self::OverLimit(id, why) => write!(f, "{} is forbidden: {why}", named(id)),
            Self::Invalid(ObjectId { kind, key }, faults) => {
                let faults = aggregate(faults.iter().map(FieldError::to_string).collect());
                write!(f, "{} {:?} is invalid: {faults}", with_group(kind.name(), kind), key.name)
            }
            Self::BadRequest(message) | Self::TooManyRequests(message) | Self::Internal(message) => {
                f.write_str(message)
            }
        }
    }
}

impl std::error::Error for ApiError {}

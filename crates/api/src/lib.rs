//! The Kubernetes types that matter to placement, with their defaults and validation.

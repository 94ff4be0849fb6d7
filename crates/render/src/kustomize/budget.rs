//! What one build may spend, so that bases or copies that multiply are refused at once.

use skewlab_manifest::limits;
use skewlab_manifest::rendering::Fault;

use crate::tree::{Node, Origin};

/// A kustomization costs as much as this many looks at an object.
const STEPS_OF_A_KUSTOMIZATION: usize = 2_000;

#[derive(Default)]
pub(crate) struct Budget {
    bytes: usize,
    steps: u64,
}

impl Budget {
    pub fn bytes(&mut self, bytes: usize, cause: &Origin) -> Result<(), Fault> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes <= limits::RENDER_OUTPUT {
            return Ok(());
        }
        let fault = cause.fault(format!("the objects pass the limit of {} MiB", limits::RENDER_OUTPUT >> 20));
        Err(fault.with_hint("Look for a base or a value that is taken in many times over."))
    }

    /// Pays for a copy that is put `depth` levels down in an object.
    pub fn copy(&mut self, node: &Node, depth: usize, cause: &Origin) -> Result<Node, Fault> {
        self.bytes(node.size(), cause)?;
        check_depth(depth + node.height(), cause)?;
        Ok(node.clone())
    }

    pub fn steps(&mut self, steps: usize, cause: &Origin) -> Result<(), Fault> {
        self.steps = self.steps.saturating_add(steps as u64);
        if self.steps <= limits::RENDER_STEPS {
            return Ok(());
        }
        let fault = cause.fault(format!("the build passes the limit of {} steps", limits::RENDER_STEPS));
        Err(fault.with_hint("Look for a base that is taken in many times over."))
    }

    pub fn kustomization(&mut self, cause: &Origin) -> Result<(), Fault> {
        self.steps(STEPS_OF_A_KUSTOMIZATION, cause)
    }
}

pub(crate) fn check_depth(depth: usize, cause: &Origin) -> Result<(), Fault> {
    if depth <= limits::NESTING {
        return Ok(());
    }
    Err(cause.fault(format!("lists and maps are nested deeper than the limit of {}", limits::NESTING)))
}

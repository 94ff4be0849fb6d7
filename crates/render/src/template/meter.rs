//! Counts a rendering's work, and refuses it before it is done where it would pass a limit.

use std::cell::Cell;

use skewlab_manifest::limits::{NESTING, RENDER_OUTPUT, RENDER_STEPS};

use super::failure::{Failure, Outcome};
use super::value::{Data, Value};

/// So many bytes made or searched count as a step, which bounds memory too.
const BYTES_A_STEP: usize = 32;

#[derive(Default)]
pub(crate) struct Meter {
    steps: Cell<u64>,
}

impl Meter {
    pub fn spend(&self, steps: usize) -> Outcome<()> {
        self.steps.set(self.steps.get().saturating_add(steps as u64));
        if self.steps.get() <= RENDER_STEPS {
            return Ok(());
        }
        Err(Failure::limit(format!("rendering takes more than the limit of {RENDER_STEPS} steps")))
    }

    /// Pays for a text of this length.
    pub fn text(&self, bytes: usize) -> Outcome<()> {
        Self::fits(bytes)?;
        self.spend(bytes / BYTES_A_STEP)
    }

    /// Pays for reading YAML or JSON, with so many steps for each value that it may hold.
    pub fn parsing(&self, text: &str, steps_a_value: usize) -> Outcome<()> {
        let values = text.bytes().filter(|byte| b"\n,[{".contains(byte)).count() + text.matches("- ").count();
        self.spend(text.len() / 16 + values.saturating_mul(steps_a_value))
    }

    pub fn fits(bytes: usize) -> Outcome<()> {
        if bytes <= RENDER_OUTPUT {
            return Ok(());
        }
        Err(Failure::limit(format!("a text grows past the output limit of {} MiB", RENDER_OUTPUT >> 20)))
    }

    /// Pays for a walk through all of a value, and returns about how long it is as text.
    pub fn weigh(&self, value: &Value) -> Outcome<usize> {
        self.weigh_at(value, 0)
    }

    fn weigh_at(&self, value: &Value, depth: usize) -> Outcome<usize> {
        Self::check_nesting(depth)?;
        self.spend(1 + value.marks().len() / 4)?;
        let add = |sum: usize, key: &str, inner: &Value| {
            Ok(sum.saturating_add(self.weigh_at(inner, depth + 1)?).saturating_add(key.len() + 2 * (depth + 1)))
        };
        match &value.data {
            Data::Str(text) | Data::Bytes(text) => Ok(text.len()),
            Data::List(list) => list.iter().try_fold(0, |sum, item| add(sum, "", item)),
            Data::Map(map) => map.entries().iter().try_fold(0, |sum, (key, inner)| add(sum, key, inner)),
            _ => Ok(8),
        }
    }

    pub fn check_nesting(depth: usize) -> Outcome<()> {
        if depth <= NESTING {
            return Ok(());
        }
        Err(Failure::limit(format!("lists and maps are nested deeper than the limit of {NESTING}")))
    }
}

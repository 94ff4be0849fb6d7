//! The engine for JavaScript: a thin shell, built by wasm-pack.
#![cfg(target_arch = "wasm32")]

use skewlab_manifest::{Diagnostic, limits, read_text};
use skewlab_sim::{Run, commands};
use wasm_bindgen::prelude::*;

/// Plays a scenario, and returns what `skewlab run -o json` prints for it. `seed` overrides the scenario's own.
///
/// Throws an error that lists the diagnostics if the text cannot run.
#[wasm_bindgen]
pub fn run(text: &str, seed: Option<u32>) -> Result<String, JsError> {
    limits::check_text(text.len() as u64, limits::PAGE_TEXT).map_err(|refusal| error(vec![refusal]))?;
    let run = Run::play(read_text(text), seed.map(u64::from)).map_err(error)?;
    Ok(format!("{}\n", commands::to_json_text(&run.cluster().store().to_list()).trim_end()))
}

fn error(diagnostics: Vec<Diagnostic>) -> JsError {
    JsError::new(&diagnostics.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))
}

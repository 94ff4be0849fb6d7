//! The engine as the page's Web Worker runs it. It is a binary of its own, so that the page builds without it.
#![cfg(target_arch = "wasm32")]

use std::cell::RefCell;

use skewlab_playground::Playground;
use wasm_bindgen::prelude::*;

thread_local! {
    static PLAYGROUND: RefCell<Playground> = RefCell::default();
}

/// Answers one encoded request, or with nothing if that takes the build with Terraform.
/// A panic traps, and the page then replaces the worker.
#[wasm_bindgen]
pub fn handle(request: &[u8]) -> Result<Option<Vec<u8>>, JsError> {
    console_error_panic_hook::set_once();
    let request = skewlab_view::decode(request)
        .ok_or_else(|| JsError::new("it is of another version than the page, so reload"))?;
    Ok(PLAYGROUND
        .with_borrow_mut(|playground| Some(playground.handle(request)).filter(|_| !playground.lacks_terraform())))
}

//! What the page's Web Worker calls.

use std::cell::{Cell, RefCell};

use skewlab_playground::Playground;
use skewlab_view::Progress;
use wasm_bindgen::prelude::*;

/// In milliseconds. A request that takes less says nothing of its progress.
const BETWEEN_REPORTS: f64 = 100.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(bytes: Vec<u8>);
}

thread_local! {
    static NEXT_REPORT: Cell<f64> = const { Cell::new(0.0) };
    static PLAYGROUND: RefCell<Playground> = RefCell::default();
}

fn report(progress: Progress) {
    let now = now();
    if now >= NEXT_REPORT.get() {
        NEXT_REPORT.set(now + BETWEEN_REPORTS);
        post_message(skewlab_view::encode(&progress));
    }
}

/// Answers one encoded request. A panic traps, and the page then replaces the worker.
#[wasm_bindgen]
pub fn handle(request: &[u8]) -> Result<Vec<u8>, JsError> {
    console_error_panic_hook::set_once();
    crate::renderer::connect();
    NEXT_REPORT.set(now() + BETWEEN_REPORTS);
    skewlab_playground::watch_progress(report);
    let request = skewlab_view::decode(request)
        .ok_or_else(|| JsError::new("it is of another version than the page, so reload"))?;
    Ok(PLAYGROUND.with_borrow_mut(|playground| playground.handle(request)))
}

//! The playground's page. It draws the view data that the worker sends, and holds no Kubernetes rule.
#![cfg(target_arch = "wasm32")]

mod app;
mod board;
mod dock;
mod host;
mod i18n;
mod inspector;
mod shell;
mod widgets;

use leptos::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    if let Ok(Some(notice)) = document().query_selector(".boot") {
        notice.remove();
    }
    mount_to_body(shell::Shell);
}

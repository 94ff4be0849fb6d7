//! The playground's page. It draws the view data that the worker sends, and holds no Kubernetes rule.
#![cfg(target_arch = "wasm32")]

mod answers;
mod app;
mod board;
mod course;
mod dock;
mod embed;
mod host;
mod i18n;
mod inspector;
mod lesson;
mod presenter;
mod share;
mod shell;
mod widgets;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    let page = || {
        let shell = shell::Shell();
        host::take_over(&app::use_app().editor());
        shell
    };
    leptos::mount::mount_to(host::stage(), page).forget();
}

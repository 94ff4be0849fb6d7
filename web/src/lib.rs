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
    wasm_bindgen_futures::spawn_local(async {
        let notice = document().query_selector(".boot").ok().flatten();
        match host::messages_ready().await {
            Ok(()) => {
                notice.inspect(|notice| notice.remove());
                mount_to_body(shell::Shell);
            }
            Err(fault) => {
                let text = format!("Skewlab could not start: {}", host::message_of(fault));
                notice.inspect(|notice| notice.set_text_content(Some(&text)));
            }
        }
    });
}

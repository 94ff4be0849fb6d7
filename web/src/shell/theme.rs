//! Light or dark: the system's choice until the user makes one.

use leptos::prelude::*;

/// `web/js/options.ts` reads it back, before anything is drawn.
const KEY: &str = "skewlab.theme.v1";

/// Absent where the browser refuses storage, as in a sandboxed frame.
fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

fn show(theme: &str) {
    document().document_element().inspect(|root| _ = root.set_attribute("data-theme", theme));
}

pub fn toggle() {
    let is_dark = match document().document_element().and_then(|root| root.get_attribute("data-theme")) {
        Some(theme) => theme == "dark",
        None => window().match_media("(prefers-color-scheme: dark)").ok().flatten().is_some_and(|dark| dark.matches()),
    };
    let theme = if is_dark { "light" } else { "dark" };
    show(theme);
    storage().inspect(|storage| _ = storage.set_item(KEY, theme));
}

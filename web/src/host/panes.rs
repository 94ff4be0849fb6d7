//! The layout that the browser keeps. See `web/js/panes.ts`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = paneSize)]
    pub fn size(pane: &str) -> Option<f64>;
    #[wasm_bindgen(js_name = sizePane)]
    pub fn set_size(pane: &str, size: Option<f64>);
    #[wasm_bindgen(js_name = isPaneClosed)]
    pub fn is_closed(pane: &str) -> bool;
    #[wasm_bindgen(js_name = closePane)]
    pub fn set_closed(pane: &str, is_closed: bool);
}

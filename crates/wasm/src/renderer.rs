//! The engine's way to the renderer's module. The site and the npm package each have a `renderer.js` that loads it.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./renderer.js")]
extern "C" {
    /// Throws why it cannot.
    #[wasm_bindgen(catch, js_name = loadRenderer)]
    fn load() -> Result<(), JsValue>;
    /// A panic in there traps, as one in here does.
    #[wasm_bindgen(js_name = askRenderer)]
    fn ask(call: &str) -> String;
}

pub fn connect() {
    skewlab_commands::renderer::connect(|call| {
        load().map_err(|cause| cause.as_string().unwrap_or_default())?;
        Ok(ask(call))
    });
}

//! What `presenter.ts`, `options.ts` and the parts under `web/js/class` offer to a trainer and to those who hand in.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = openHandIn)]
    pub async fn open_hand_in(
        encode: JsValue,
        id: &str,
        source: &str,
        attempt: &str,
        choices: Vec<u32>,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = showClass)]
    pub async fn show_class(encode: JsValue, page: &web_sys::HtmlElement) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = addToClass)]
    pub async fn add_to_class(encode: JsValue, names: Vec<String>, texts: Vec<String>) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    pub async fn reviewed(encode: JsValue, route: &str) -> Result<JsValue, JsValue>;

    pub type Reviewed;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Reviewed) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn title(this: &Reviewed) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn source(this: &Reviewed) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn attempt(this: &Reviewed) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn choices(this: &Reviewed) -> Vec<u32>;
}

#[wasm_bindgen(raw_module = "./options.js")]
extern "C" {
    #[wasm_bindgen(js_name = isPresenting)]
    pub fn is_presenting() -> bool;
    #[wasm_bindgen(js_name = keepPresenting)]
    pub fn keep_presenting(is_on: bool);
    #[wasm_bindgen(js_name = keepStep)]
    pub fn keep_step(step: Option<usize>);
    #[wasm_bindgen(js_name = takeEdit)]
    pub fn take_edit() -> bool;
}

#[wasm_bindgen(raw_module = "./presenter.js")]
extern "C" {
    #[wasm_bindgen(js_name = attendPresenter)]
    pub fn attend_presenter(panel: &web_sys::HtmlElement, turn: JsValue);
    #[wasm_bindgen(js_name = leavePresenter)]
    pub fn leave_presenter();
    #[wasm_bindgen(js_name = toggleFullScreen)]
    pub fn toggle_full_screen();
}

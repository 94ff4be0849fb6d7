//! The browser's side of the page, written in TypeScript under `web/js`, where each item is documented.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[derive(Clone)]
    pub type Editor;
    #[wasm_bindgen(constructor)]
    pub fn new(on_change: JsValue) -> Editor;
    #[wasm_bindgen(method)]
    pub fn mount(this: &Editor, parent: &web_sys::HtmlElement, label: &str, hint: &str);
    #[wasm_bindgen(method)]
    pub fn text(this: &Editor) -> String;
    #[wasm_bindgen(method)]
    pub fn open(this: &Editor, text: &str, file_name: &str);
    #[wasm_bindgen(method)]
    pub fn change(this: &Editor, text: &str, mark: bool);
    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, from: usize, to: usize);
    #[wasm_bindgen(method, js_name = addProblem)]
    pub fn add_problem(this: &Editor, from: usize, to: usize, severity: &str, message: &str);
    #[wasm_bindgen(method, js_name = showProblems)]
    pub fn show_problems(this: &Editor);
    #[wasm_bindgen(method)]
    pub fn undo(this: &Editor);
    #[wasm_bindgen(method)]
    pub fn redo(this: &Editor);
    #[wasm_bindgen(method, js_name = canUndo)]
    pub fn can_undo(this: &Editor) -> bool;
    #[wasm_bindgen(method, js_name = canRedo)]
    pub fn can_redo(this: &Editor) -> bool;

    #[derive(Clone)]
    pub type Engine;
    #[wasm_bindgen(constructor)]
    pub fn new() -> Engine;
    #[wasm_bindgen(method, catch)]
    pub async fn call(this: &Engine, request: Vec<u8>) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    pub fn stop(this: &Engine);

    #[derive(Clone)]
    pub type Drafts;
    #[wasm_bindgen(constructor)]
    pub fn new() -> Drafts;
    #[wasm_bindgen(method)]
    pub fn begin(this: &Drafts);
    #[wasm_bindgen(method)]
    pub async fn resume(this: &Drafts, fragment: &str) -> JsValue;
    #[wasm_bindgen(method)]
    pub async fn others(this: &Drafts) -> JsValue;
    #[wasm_bindgen(method)]
    pub fn save(this: &Drafts, text: &str, title: &str, fragment: &str, edited: bool);

    pub type Draft;
    #[wasm_bindgen(method, getter)]
    pub fn title(this: &Draft) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &Draft) -> String;
    #[wasm_bindgen(method, getter, js_name = savedAt)]
    pub fn saved_at(this: &Draft) -> f64;

    #[wasm_bindgen(js_name = rememberPlaces)]
    pub fn remember_places();
    pub fn glide(moved: Vec<String>, origins: Vec<String>);

    pub fn language() -> String;
    #[wasm_bindgen(catch, js_name = chooseLanguage)]
    pub async fn choose_language(tag: &str) -> Result<(), JsValue>;
    pub fn format(id: &str, variables: &js_sys::Object) -> String;
    #[wasm_bindgen(js_name = formatList)]
    pub fn format_list(items: &js_sys::Array) -> String;
}

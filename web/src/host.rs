//! The browser's side of the page, written in TypeScript under `web/js`, where each item is documented.

pub mod lessons;
pub mod panes;
pub mod teaching;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[derive(Clone)]
    pub type Editor;
    #[wasm_bindgen(constructor)]
    pub fn new(on_change: JsValue) -> Editor;
    #[wasm_bindgen(method, setter, js_name = beforeReplacing)]
    pub fn set_before_replacing(this: &Editor, listener: JsValue);
    #[wasm_bindgen(method)]
    pub fn mount(this: &Editor, parent: &web_sys::HtmlElement, label: &str, hint: &str);
    #[wasm_bindgen(method)]
    pub fn text(this: &Editor) -> String;
    /// For handing on, without a copy through the page's own memory.
    #[wasm_bindgen(method, js_name = text)]
    pub fn js_text(this: &Editor) -> JsValue;
    #[wasm_bindgen(method)]
    pub fn length(this: &Editor) -> usize;
    #[wasm_bindgen(method, js_name = takeSplice)]
    pub fn take_splice(this: &Editor) -> Splice;
    #[wasm_bindgen(method)]
    pub fn splice(this: &Editor, from: usize, to: usize, insert: &str);
    #[wasm_bindgen(method, js_name = catchUp)]
    pub fn catch_up(this: &Editor);
    #[wasm_bindgen(method)]
    pub fn open(this: &Editor, text: &str, file_name: &str);
    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, text: &str, file_name: &str);
    #[wasm_bindgen(method, js_name = offsetAt)]
    pub fn offset_at(this: &Editor, line: usize, column: usize) -> usize;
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

    pub type Splice;
    #[wasm_bindgen(method, getter, js_name = from)]
    pub fn start(this: &Splice) -> usize;
    #[wasm_bindgen(method, getter, js_name = to)]
    pub fn end(this: &Splice) -> usize;
    #[wasm_bindgen(method, getter)]
    pub fn insert(this: &Splice) -> String;

    #[derive(Clone)]
    pub type Engine;
    #[wasm_bindgen(constructor)]
    pub fn new() -> Engine;
    #[wasm_bindgen(method, catch)]
    pub async fn call(this: &Engine, request: Vec<u8>) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    pub fn stop(this: &Engine);
    #[wasm_bindgen(method, setter, js_name = onProgress)]
    pub fn set_on_progress(this: &Engine, listener: JsValue);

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
    pub fn save(this: &Drafts, text: &JsValue, title: &str, fragment: &str, edited: bool);

    #[wasm_bindgen(js_name = keepTypedFile)]
    pub fn keep_typed_file(name: &str, text: &str);
    #[wasm_bindgen(js_name = takeTypedFile)]
    pub fn take_typed_file() -> Vec<String>;

    #[wasm_bindgen(catch)]
    pub async fn condense(file: &web_sys::Blob, limit: f64) -> Result<JsValue, JsValue>;

    pub type Folder;
    #[wasm_bindgen(js_name = folderIn)]
    pub fn folder_in(chosen: &JsValue, limit: f64) -> Option<js_sys::Promise>;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Folder) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn paths(this: &Folder) -> Vec<String>;
    #[wasm_bindgen(method, getter)]
    pub fn texts(this: &Folder) -> Vec<String>;

    pub type Draft;
    #[wasm_bindgen(method, getter)]
    pub fn title(this: &Draft) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &Draft) -> String;
    #[wasm_bindgen(method, getter, js_name = savedAt)]
    pub fn saved_at(this: &Draft) -> f64;

    pub fn stage() -> web_sys::HtmlElement;
    #[wasm_bindgen(js_name = takeOver)]
    pub fn take_over(editor: &Editor);

    pub fn fragment() -> String;
    #[wasm_bindgen(js_name = withOptions)]
    pub fn with_options(fragment: &str, keep_step: bool) -> String;
    #[wasm_bindgen(js_name = isEmbed)]
    pub fn is_embed() -> bool;
    #[wasm_bindgen(js_name = isReadOnly)]
    pub fn is_read_only() -> bool;
    #[wasm_bindgen(js_name = showsPane)]
    pub fn shows_pane(name: &str) -> bool;
    #[wasm_bindgen(js_name = linkedStep)]
    pub fn linked_step() -> Option<usize>;
    #[wasm_bindgen(js_name = linkedPod)]
    pub fn linked_pod() -> Option<String>;
    #[wasm_bindgen(js_name = keepPod)]
    pub fn keep_pod(pod: Option<String>);
    #[wasm_bindgen(js_name = copyText)]
    pub async fn copy_text(text: &str) -> JsValue;
    #[wasm_bindgen(js_name = wholePage)]
    pub fn whole_page() -> String;
    #[wasm_bindgen(js_name = openWholePage)]
    pub fn open_whole_page(address: &str) -> bool;
    #[wasm_bindgen(catch, js_name = openShare)]
    pub async fn open_share(page: &js_sys::Object) -> Result<(), JsValue>;

    #[wasm_bindgen(js_name = rememberPlaces)]
    pub fn remember_places();
    pub fn glide(moved: Vec<String>, origins: Vec<String>);
    #[wasm_bindgen(js_name = keepFocusOnBoard)]
    pub fn keep_focus_on_board();
    #[wasm_bindgen(js_name = showNode)]
    pub fn show_node(card: &web_sys::HtmlElement);
    #[wasm_bindgen(js_name = afterPaint)]
    pub async fn after_paint();

    pub fn language() -> String;
    #[wasm_bindgen(catch, js_name = chooseLanguage)]
    pub async fn choose_language(tag: &str) -> Result<(), JsValue>;
    pub fn format(id: &str, variables: &js_sys::Object) -> String;
    #[wasm_bindgen(js_name = formatList)]
    pub fn format_list(items: &js_sys::Array) -> String;
}

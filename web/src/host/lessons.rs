//! What `courses.ts`, `progress.ts`, `prose.ts` and their neighbours offer to lessons.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = readCourses)]
    pub async fn read_courses() -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = linkedCourse)]
    pub fn linked_course() -> Option<Course>;
    /// `title` has one for each language, or is empty.
    #[wasm_bindgen(js_name = keepLinked)]
    pub fn keep_linked(source: &str, fragment: &str, title: Vec<String>);
    #[wasm_bindgen(js_name = forgetLinked)]
    pub fn forget_linked(id: &str);

    #[derive(Clone)]
    pub type Course;
    #[wasm_bindgen(method, getter)]
    pub fn title(this: &Course) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn summary(this: &Course) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    pub fn lessons(this: &Course) -> Vec<Listed>;

    #[derive(Clone)]
    pub type Listed;
    #[wasm_bindgen(method, getter)]
    pub fn id(this: &Listed) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn title(this: &Listed) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    pub fn href(this: &Listed) -> String;
    #[wasm_bindgen(method, getter, js_name = isLinked)]
    pub fn is_linked(this: &Listed) -> bool;
    #[wasm_bindgen(method)]
    pub fn entitle(this: &Listed, title: &str);
    #[wasm_bindgen(method, catch)]
    pub async fn read(this: &Listed) -> Result<JsValue, JsValue>;

    pub type SavedAttempt;
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &SavedAttempt) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn predictions(this: &SavedAttempt) -> Vec<u32>;
    #[wasm_bindgen(method, getter, js_name = readPast)]
    pub fn read_past(this: &SavedAttempt) -> usize;

    #[wasm_bindgen(js_name = fingerprintOf)]
    pub fn fingerprint_of(source: &str) -> String;
    #[wasm_bindgen(js_name = savedAttempt)]
    pub fn saved_attempt(source: &str) -> Option<SavedAttempt>;
    #[wasm_bindgen(js_name = saveAttempt)]
    pub fn save_attempt(id: Option<&str>, source: &str, text: Option<&str>, predictions: &[u32], read_past: usize);
    #[wasm_bindgen(js_name = isStarted)]
    pub fn is_started(id: &str) -> bool;
    #[wasm_bindgen(js_name = isFinished)]
    pub fn is_finished(id: &str) -> bool;
    #[wasm_bindgen(js_name = markFinished)]
    pub fn mark_finished(id: &str);
    #[wasm_bindgen(js_name = forgetProgress)]
    pub fn forget_progress();

    #[wasm_bindgen(js_name = loadMarkdown)]
    pub async fn load_markdown();
    #[wasm_bindgen(js_name = showMarkdown)]
    pub fn show_markdown(element: &web_sys::HtmlElement, text: &str, inline: bool);

    #[wasm_bindgen(js_name = bringIntoView)]
    pub fn bring_into_view(selector: &str, focus: bool);
}

#[wasm_bindgen(raw_module = "./options.js")]
extern "C" {
    #[wasm_bindgen(js_name = carryingAttempt)]
    pub fn carrying_attempt(link: &str, predictions: &[u32], read_past: usize) -> String;
    /// Its text is a link's fragment.
    #[wasm_bindgen(js_name = takeCarriedAttempt)]
    pub fn take_carried_attempt() -> Option<SavedAttempt>;
}

#[wasm_bindgen(raw_module = "./reading-place.js")]
extern "C" {
    #[wasm_bindgen(js_name = keepReadingPlace)]
    pub fn keep_reading_place();
}

/// The message of an error that a function above threw.
pub fn message_of(error: JsValue) -> String {
    error.unchecked_into::<js_sys::Error>().message().into()
}

impl Listed {
    /// Its title, or its id while it has none.
    pub fn name(&self) -> String {
        self.title().unwrap_or_else(|| self.id())
    }
}

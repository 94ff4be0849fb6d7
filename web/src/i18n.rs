//! Words in the reader's language. The messages are in `locales/`, and `web/js/i18n.ts` formats them.

use js_sys::{Object, Reflect};
use leptos::prelude::*;
use skewlab_phrase::{Arg, Phrase};
use skewlab_view::Words;
use wasm_bindgen::JsValue;

use crate::host;

/// `t!("page-errors", count = 2)` is that message, as a `String`.
macro_rules! t {
    ($id:expr $(,)?) => {
        $crate::i18n::word($id)
    };
    ($($message:tt)*) => {
        $crate::i18n::say(&skewlab_phrase::phrase!($($message)*))
    };
}
pub(crate) use t;

/// A message that takes no arguments.
pub fn word(id: &str) -> String {
    host::format(id, &Object::new())
}

pub fn say(phrase: &Phrase) -> String {
    let variables = Object::new();
    for (name, arg) in &phrase.args {
        let value = match arg {
            Arg::Number(number) => JsValue::from(*number as f64),
            _ => text(arg).into(),
        };
        _ = Reflect::set(&variables, &JsValue::from_str(name), &value);
    }
    host::format(&phrase.id, &variables)
}

fn text(arg: &Arg) -> String {
    match arg {
        Arg::Text(text) => text.clone(),
        Arg::Number(number) => number.to_string(),
        Arg::Phrase(phrase) => say(phrase),
        Arg::List(items) => host::format_list(&items.iter().map(|item| JsValue::from(text(item))).collect()),
    }
}

/// An author's words, in the page's language.
pub fn pick(Words(translations): &Words) -> String {
    let language = host::language();
    translations[Language::ALL.iter().position(|(tag, _)| *tag == language).unwrap_or(0)].clone()
}

/// A length of time in its two largest units: `5m 40s`.
pub fn duration(seconds: u64) -> String {
    let (minutes, hours) = (seconds / 60, seconds / 3600);
    let (large, rest, small) = match seconds {
        0..60 => return t!("page-seconds", count = seconds),
        60..3600 => (t!("page-minutes", count = minutes), seconds % 60, "page-seconds"),
        3600..86_400 => (t!("page-hours", count = hours), minutes % 60, "page-minutes"),
        _ => (t!("page-days", count = hours / 24), hours % 24, "page-hours"),
    };
    if rest == 0 { large } else { format!("{large} {}", t!(small, count = rest)) }
}

/// The language whose messages are loaded.
#[derive(Clone, Copy)]
pub struct Language(RwSignal<String>);

impl Language {
    /// Each tag, with the language's own name for itself.
    pub const ALL: [(&str, &str); 3] = [("en", "English"), ("zh-Hant", "繁體中文"), ("zh-Hans", "简体中文")];

    pub fn provide() -> Self {
        let language = Self(RwSignal::new(host::language()));
        provide_context(language);
        language
    }

    pub fn tag(self) -> String {
        self.0.get()
    }

    /// False if its messages could not be fetched.
    pub async fn choose(self, tag: &str) -> bool {
        let fetched = host::choose_language(tag).await.is_ok();
        host::lessons::keep_reading_place();
        self.0.set(host::language());
        fetched
    }
}

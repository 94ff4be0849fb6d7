//! A form's rows, each with what setting it does to the objects that the form is about.

use serde_json::{Map, Value};
use skewlab_api::Quantity;
use skewlab_api::json::Json;
use skewlab_manifest::edit;
use skewlab_phrase::{Phrase, phrase};
use skewlab_view::{Control, FormRow, Suggestion};

use crate::edits::Refusal;
use crate::edits::revision::{Spot, last_field};

pub type Write<'a> = Box<dyn Fn(&mut Vec<Value>, &str) -> Result<(), Refusal> + 'a>;

/// What a field holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Word,
    /// With the least that it may be.
    Count(u32),
    Quantity,
    /// A count or a percentage.
    Share,
    List,
    Labels,
}

impl Type {
    /// `None` if typing it back would give another value.
    fn show(self, value: &Value) -> Option<String> {
        let text = match value {
            Value::Array(items) => Vec::from_iter(items.iter().map(Json::text)).join(", "),
            Value::Object(labels) => pairs(labels),
            scalar => return Some(scalar.text()).filter(|text| !text.contains('\n')),
        };
        self.parse(&text).is_ok_and(|read| read == *value).then_some(text)
    }

    pub fn parse(self, text: &str) -> Result<Value, Refusal> {
        // An input method for Chinese types its own comma.
        let parts = || text.split([',', '，', '、']).map(str::trim).filter(|part| !part.is_empty());
        let count = |text: &str| text.parse::<i32>().ok().and_then(|count| u32::try_from(count).ok());
        let pair = |part: &str| part.split_once('=').map(|(key, value)| (key.trim().into(), value.trim().into()));
        match self {
            Self::Word => Ok(text.into()),
            Self::Count(least) => (count(text).filter(|count| *count >= least).map(Value::from))
                .ok_or_else(|| phrase!("form-not-a-count", text = text, least = least)),
            Self::Quantity => match text.parse::<Quantity>() {
                Ok(amount) if !amount.is_negative() => Ok(count(text).map_or(text.into(), Value::from)),
                _ => Err(phrase!("form-not-a-quantity", text = text)),
            },
            Self::Share => (count(text).map(Value::from))
                .or_else(|| count(text.strip_suffix('%')?).map(|_| text.into()))
                .ok_or_else(|| phrase!("form-not-a-share", text = text)),
            Self::List => Ok(parts().collect()),
            Self::Labels => (parts().map(pair).collect::<Option<Map<_, _>>>().map(Value::from))
                .ok_or_else(|| phrase!("form-not-labels", text = text)),
        }
        .map_err(Refusal)
    }
}

/// `app=web, tier=front`
pub fn pairs(labels: &Map<String, Value>) -> String {
    Vec::from_iter(labels.iter().map(|(key, value)| format!("{key}={}", value.text()))).join(", ")
}

pub fn suggest(value: &str, label: Phrase, note: Option<Phrase>) -> Suggestion {
    Suggestion { value: value.into(), label, note }
}

/// A suggestion that is shown as it is written.
pub fn plain(value: &str, note: Option<Phrase>) -> Suggestion {
    suggest(value, Phrase::verbatim(value), note)
}

/// Each word of a text as a suggestion.
pub fn each_of(words: &str) -> Vec<Suggestion> {
    words.split(' ').map(|word| plain(word, None)).collect()
}

pub struct Sheet<'a> {
    /// The one that the form is named after, and then those that go with it.
    pub objects: Vec<Value>,
    pub rows: Vec<FormRow>,
    /// One for each row.
    writes: Vec<Write<'a>>,
}

impl<'a> Sheet<'a> {
    pub fn new(objects: Vec<Value>) -> Self {
        Self { objects, rows: Vec::new(), writes: Vec::new() }
    }

    pub fn get(&self, spot: &Spot) -> &Value {
        spot.get(&self.objects)
    }

    pub fn items(&self, list: &Spot) -> Vec<Spot> {
        list.items(&self.objects)
    }

    pub fn find(&self, key: &str) -> Result<&FormRow, Refusal> {
        self.position(key).map(|at| &self.rows[at])
    }

    fn position(&self, key: &str) -> Result<usize, Refusal> {
        let is_it = |row: &FormRow| row.key == key && row.control != Control::Fixed;
        self.rows.iter().position(is_it).ok_or_else(|| Refusal(phrase!("form-row-gone")))
    }

    /// The objects, once a row has this value.
    pub fn with(&self, key: &str, value: &str) -> Result<Vec<Value>, Refusal> {
        let (at, mut objects) = (self.position(key)?, self.objects.clone());
        if self.rows[at].control == Control::Item || self.rows[at].value != value.trim() {
            self.writes[at](&mut objects, value.trim())?;
        }
        Ok(objects)
    }

    pub fn row(&mut self, control: Control, spot: &Spot, label: Phrase, write: Write<'a>) -> &mut FormRow {
        let is_head = |control| matches!(control, Control::Section | Control::Item);
        let is_in_item = self.rows.last().is_some_and(|above| above.is_nested || above.control == Control::Item);
        self.writes.push(write);
        self.rows.push(FormRow {
            key: format!("{}{}", spot.key(), if is_head(control) { "/" } else { "" }),
            control,
            label,
            field: last_field(&spot.path).into(),
            value: String::new(),
            suggestions: Vec::new(),
            note: None,
            is_nested: is_in_item && !is_head(control),
            is_wide: !matches!(control, Control::Text | Control::Count),
            replaces: false,
        });
        self.last()
    }

    pub fn last(&mut self) -> &mut FormRow {
        self.rows.last_mut().expect("a row has just been added")
    }

    /// `about` shows while the section has no item. `add` gets the value of one of the suggestions.
    pub fn section(&mut self, spot: &Spot, [title, about]: [Phrase; 2], suggestions: Vec<Suggestion>, add: Write<'a>) {
        let row = self.row(Control::Section, spot, title, add);
        (row.note, row.suggestions) = (Some(about), suggestions);
    }

    /// The rows that follow are nested under it. It names the entry's fields that are not among the `known`.
    pub fn item(&mut self, spot: &Spot, title: Phrase, known: &str) -> &mut FormRow {
        if let Some(section) = self.rows.iter_mut().rfind(|row| row.control == Control::Section) {
            section.note = None;
        }
        let (value, removed) = (self.get(spot).to_string(), spot.clone());
        let remove = move |objects: &mut Vec<Value>, _: &str| {
            removed.remove(objects);
            Ok(())
        };
        let row = self.row(Control::Item, spot, title, Box::new(remove));
        (row.value, row.field) = (value, String::new());
        self.mention(spot, known);
        self.last()
    }

    /// Has the latest row name the fields at `spot` that are not among the `known`, which no row shows.
    pub fn mention(&mut self, spot: &Spot, known: &str) {
        let others = self.get(spot).entries().map(|(name, _)| name);
        let others = Vec::from_iter(others.filter(|name| !known.split(' ').any(|it| it == *name)).cloned());
        if !others.is_empty() && !known.is_empty() {
            self.last().note = Some(phrase!("form-also-has", fields = others));
        }
    }

    /// A field that has to have a value.
    pub fn field(&mut self, spot: &Spot, label: Phrase, kind: Type) -> &mut FormRow {
        self.input(spot, label, kind, false)
    }

    /// A field that is removed when it is left blank.
    pub fn optional(&mut self, spot: &Spot, label: Phrase, kind: Type) -> &mut FormRow {
        self.input(spot, label, kind, true)
    }

    fn input(&mut self, spot: &Spot, label: Phrase, kind: Type, is_optional: bool) -> &mut FormRow {
        let Some(value) = kind.show(self.get(spot)) else { return self.fixed(spot, label) };
        let target = spot.clone();
        let write = move |objects: &mut Vec<Value>, text: &str| {
            let value = if text.is_empty() { Value::Null } else { kind.parse(text)? };
            let is_blank = value.is_null() || (value.is_array() || value.is_object()) && value.children().count() == 0;
            if is_blank && !is_optional {
                return Err(Refusal(phrase!("form-required", field = last_field(&target.path))));
            }
            target.set(objects, if is_blank { Value::Null } else { value });
            Ok(())
        };
        let control = if matches!(kind, Type::Count(_)) { Control::Count } else { Control::Text };
        let row = self.row(control, spot, label, Box::new(write));
        (row.value, row.is_wide) = (value, matches!(kind, Type::Word | Type::List | Type::Labels));
        row
    }

    /// The choice with an empty value removes the field.
    pub fn choice(&mut self, spot: &Spot, label: Phrase, choices: Vec<Suggestion>) -> &mut FormRow {
        let row = self.optional(spot, label, Type::Word);
        if row.control != Control::Fixed {
            (row.control, row.suggestions) = (Control::Choice, choices);
        }
        row
    }

    /// Shows a value as YAML, and leaves it to the editor.
    pub fn fixed(&mut self, spot: &Spot, label: Phrase) -> &mut FormRow {
        let yaml = edit::append_documents("", std::slice::from_ref(self.get(spot)));
        let row = self.row(Control::Fixed, spot, label, Box::new(|_, _| Ok(())));
        (row.value, row.note) = (yaml.trim_end().into(), Some(phrase!("form-fixed")));
        row
    }

    /// Has the latest row refuse a count that no scenario may have, as the text would then not run.
    pub fn limit(&mut self, most: usize) {
        self.then(Box::new(move |_, text| match text.parse().is_ok_and(|count: usize| count > most) {
            true => Err(Refusal(phrase!("form-over-limit", most = most))),
            false => Ok(()),
        }));
    }

    /// Adds to what the latest row writes, for fields that have to agree with it.
    pub fn then(&mut self, more: Write<'a>) {
        let first = self.writes.pop().expect("a row has just been added");
        self.writes.push(Box::new(move |objects, text| first(objects, text).and_then(|()| more(objects, text))));
    }
}

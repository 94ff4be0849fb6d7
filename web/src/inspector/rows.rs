//! A form's rows. Each names the field that it writes, so that it teaches that.

use leptos::ev::MouseEvent;
use leptos::prelude::*;
use skewlab_view::{Control, FormRow, Suggestion};
use wasm_bindgen::JsCast;

use super::form::Forms;
use crate::answers::parts;
use crate::i18n::{say, t};
use crate::widgets::{Icon, Item, Menus};

/// A row keeps its elements, and with them the focus, for as long as this stays.
pub fn identity(row: &FormRow) -> String {
    format!("{} {}", row.control as u8, row.key)
}

pub fn draw(forms: Forms, row: Memo<FormRow>) -> AnyView {
    let (menus, control) = (expect_context::<Menus>(), row.read_untracked().control);
    let key = StoredValue::new(row.read_untracked().key.clone());
    let id = move |part: &str| format!("form-{part}-{}", key.read_value());
    let label = move || say(&row.read().label);
    let error = move || forms.error_of(&key.read_value());

    // What is being typed stays until the value itself changes.
    let (value, typed) =
        (Memo::new(move |_| row.read().value.clone()), RwSignal::new(row.read_untracked().value.clone()));
    Effect::new(move |is_drawn: Option<()>| {
        let value = value.get();
        // Quick clicks on a plus are ahead of the engine's answers.
        if control != Control::Count || !forms.awaited.read_value().contains(&key.read_value()) {
            typed.set(value);
        }
        if is_drawn.is_some() {
            forms.set_error(&key.read_value(), None);
        }
    });
    Effect::new(move || {
        forms.form.track();
        if row.read_untracked().replaces && untrack(error).is_none() {
            typed.set(value.get_untracked());
        }
    });
    let send = move |text: String| {
        // Its menu may outlast it.
        if let Some(FormRow { key, replaces, .. }) = row.try_get_untracked() {
            typed.set(text.clone());
            forms.set(key, text, replaces);
        }
    };
    let open_menu = move |event: MouseEvent| {
        let item = |Suggestion { value, label, note }| {
            Item::new(say(&label), move || send(value.clone())).noting(note.as_ref().map(say).unwrap_or_default())
        };
        menus.open(&event, untrack(label), row.get_untracked().suggestions.into_iter().map(item).collect());
    };
    let step = move |by: i64| {
        let now = typed.read_untracked().trim().parse().unwrap_or(0_i64);
        send(now.saturating_add(by).max(0).to_string());
    };
    let button = move |words: &'static str, icon: Icon, on_click: Box<dyn Fn(MouseEvent)>| {
        let words = move || t!(words, name = label());
        let has_menu = matches!(control, Control::Section | Control::Text);
        view! {
            <button
                type="button"
                class="icon-button edits"
                class:adds-up=control == Control::Count
                hidden=move || has_menu && row.read().suggestions.is_empty()
                aria-haspopup=has_menu.then_some("menu")
                aria-label=words
                title=words
                on:click=on_click
            >
                {icon.draw()}
            </button>
        }
        .into_any()
    };
    let input = move || {
        view! {
            <input
                id=id("control")
                inputmode=(control == Control::Count).then_some("numeric")
                placeholder=t!("form-not-set")
                spellcheck="false"
                autocapitalize="off"
                autocomplete="off"
                aria-invalid=move || error().map(|_| "true")
                aria-describedby=id("note")
                prop:value=typed
                on:input=move |event| typed.set(event_target_value(&event))
                on:change=move |event| send(event_target_value(&event))
            />
        }
        .into_any()
    };
    let chosen = move || {
        let row = row.read();
        row.suggestions.iter().find(|it| it.value == row.value).map_or(row.value.clone(), |it| say(&it.label))
    };
    let remove = move |event: MouseEvent| {
        focus_section(&event);
        send(value.get_untracked());
    };
    let (class, parts) = match control {
        Control::Section => ("form-section", vec![button("form-add-to", Icon::PLUS, Box::new(open_menu))]),
        Control::Item => ("form-item", vec![button("form-remove", Icon::CLOSE, Box::new(remove))]),
        Control::Text => ("form-field", vec![input(), button("form-suggestions", Icon::CHEVRON, Box::new(open_menu))]),
        Control::Count => {
            let less = button("form-less", Icon::MINUS, Box::new(move |_| step(-1)));
            ("form-field form-count", vec![less, input(), button("form-more", Icon::PLUS, Box::new(move |_| step(1)))])
        }
        Control::Choice => {
            let menu = view! {
                <button type="button" id=id("control") aria-haspopup="menu" aria-describedby=id("value") on:click=open_menu>
                    <span id=id("value")>{chosen}</span>{Icon::CHEVRON.draw()}
                </button>
            };
            ("form-field", vec![menu.into_any()])
        }
        Control::Fixed => ("form-fixed", vec![view! { <pre class="verbatim">{value}</pre> }.into_any()]),
    };
    let note = move || match error() {
        Some(error) => Some(parts::paragraph("form-refusal", error)),
        None => row.read().note.as_ref().map(|note| parts::paragraph("muted", say(note))),
    };
    view! {
        <div
            class=move || {
                let FormRow { is_nested, is_wide, .. } = *row.read();
                format!("form-row {class}{}{}", if is_nested { " form-nested" } else { "" }, if is_wide { " form-wide" } else { "" })
            }
            data-field=move || row.read().field.clone()
        >
            <label for=class.contains("field").then(|| id("control"))>
                <span>{label}</span> " " <code title=move || row.read().field.clone()>{move || row.read().field.clone()}</code>
            </label>
            <div class="form-control">{parts}</div>
            <div class="form-remark" id=id("note") aria-live="polite">{note}</div>
        </div>
    }
    .into_any()
}

/// The button that had the focus is about to go with its item, so that of the section takes it.
fn focus_section(event: &MouseEvent) -> Option<()> {
    let row = event.target()?.dyn_into::<web_sys::Element>().ok()?.closest(".form-row").ok()??;
    let mut above = std::iter::successors(Some(row), web_sys::Element::previous_element_sibling);
    let section = above.find(|row| row.class_list().contains("form-section"))?;
    let button = section.query_selector("button:not([hidden])").ok()?.or(section.closest(".form").ok()?)?;
    button.unchecked_into::<web_sys::HtmlElement>().focus().ok()
}

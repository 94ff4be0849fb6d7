//! The one dialog, which asks for a line of text.

use std::rc::Rc;

use leptos::html;
use leptos::prelude::*;

#[derive(Clone)]
pub struct Question {
    pub title: String,
    pub help: &'static str,
    pub suggestion: String,
    pub button: &'static str,
}

type Asked = (Question, Rc<dyn Fn(String)>);

#[derive(Clone, Copy)]
pub struct Prompts(RwSignal<Option<Asked>, LocalStorage>);

impl Prompts {
    pub fn provide() {
        provide_context(Self(RwSignal::new_local(None)));
    }

    pub fn ask(self, question: Question, on_answer: impl Fn(String) + 'static) {
        self.0.set(Some((question, Rc::new(on_answer))));
    }
}

#[component]
pub fn Prompt() -> impl IntoView {
    let Prompts(asked) = expect_context();
    move || {
        let (Question { title, help, suggestion, button }, on_answer) = asked.get()?;
        let (dialog, input) = (NodeRef::<html::Dialog>::new(), NodeRef::<html::Input>::new());
        dialog.on_load(move |dialog| {
            _ = dialog.show_modal();
            input.get_untracked().inspect(|input| input.select());
        });
        let close = move || _ = dialog.get_untracked().inspect(|dialog| dialog.close());
        let submit = move |event: leptos::ev::SubmitEvent| {
            event.prevent_default();
            close();
            input.get_untracked().inspect(|input| on_answer(input.value().trim().to_owned()));
        };
        Some(view! {
            <dialog class="prompt" aria-labelledby="prompt-title" node_ref=dialog>
                <form on:submit=submit>
                    <h2 id="prompt-title">{title}</h2>
                    <label>
                        {help}
                        <input required spellcheck="false" autocapitalize="off" value=suggestion node_ref=input />
                    </label>
                    <footer>
                        <button type="button" class="button" on:click=move |_| close()>"Cancel"</button>
                        <button type="submit" class="button button-primary">{button}</button>
                    </footer>
                </form>
            </dialog>
        })
    }
}

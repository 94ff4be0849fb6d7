//! The slider that sets the load on an autoscaled workload.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use skewlab_view::{Action, Dial};

use crate::app::use_app;
use crate::i18n::{say, t};
use crate::widgets::{elided, hue};

pub fn key(dial: &Dial) -> String {
    format!("{}/{}", dial.workload.kind, dial.workload.key())
}

/// One drag, or one run of the same key, which makes one step.
#[derive(Default)]
struct Gesture {
    key: String,
    has_step: bool,
    /// A notch is waiting for its turn, and whichever is the latest by then will be played.
    is_queued: bool,
}

pub fn dial(dial: Memo<Dial>) -> impl IntoView {
    let app = use_app();
    let workload = dial.read_untracked().workload.clone();
    let gesture = StoredValue::new(Gesture::default());
    // The board is a little behind the hand, and must not pull the thumb back.
    let held = RwSignal::new(None::<usize>);
    let notch = move || held.get().unwrap_or_else(|| dial.read().notch);

    let play = move || {
        let Dial { workload, metric, notches, .. } = dial.try_get_untracked()?;
        let revises = gesture.try_update_value(|gesture| {
            gesture.is_queued = false;
            std::mem::replace(&mut gesture.has_step, true)
        })?;
        let amount = notches.get(held.get_untracked()?)?.clone();
        Some(Action::SetLoad { workload, metric, amount, revises })
    };
    let on_input = move |event| {
        held.set(event_target_value(&event).parse().ok());
        if gesture.try_update_value(|gesture| std::mem::replace(&mut gesture.is_queued, true)) == Some(false) {
            app.enqueue(async move {
                if let Some(action) = play() {
                    app.act_now(action).await;
                }
                app.enqueue(async move {
                    if gesture.try_with_value(|gesture| gesture.is_queued) == Some(false) {
                        held.set(None);
                    }
                });
            });
        }
    };
    let begin = move |key: String| {
        gesture.update_value(|gesture| {
            gesture.has_step &= !key.is_empty() && gesture.key == key;
            gesture.key = key;
        });
    };
    let amount = move || {
        let dial = dial.read();
        held.get().and_then(|notch| dial.notches.get(notch).cloned()).or_else(|| dial.amount.clone())
    };
    let reading = move || amount().map(|amount| format!("{} {amount}", dial.read().metric));
    let share = move || format!("{}%", notch() * 100 / (dial.read().notches.len() - 1).max(1));
    view! {
        <div class="rule dial tinted" style=("--hue", move || hue(dial.read().colour)) data-load=workload.key()>
            <p>
                <i class="swatch"></i>
                <b title=workload.key()>{elided(&workload.name)}</b>
                <span class="badge" title=t!("load-replicas-help")>
                    {move || dial.with(|dial| t!("load-replicas", replicas = dial.replicas, least = dial.least, most = dial.most))}
                </span>
                <span class:dial-stuck=move || dial.read().is_stuck title=move || say(&dial.read().state)>
                    {move || say(&dial.read().state)}
                </span>
            </p>
            <label>
                <span>{move || reading().unwrap_or_else(|| t!("load-label"))}</span>
                <input
                    type="range"
                    class="edits"
                    style=("--share", share)
                    aria-label=t!("load-on", name = &workload.name)
                    aria-valuetext=move || reading().unwrap_or_else(|| t!("load-taken-away"))
                    max=move || dial.read().notches.len() - 1
                    prop:value=notch
                    on:pointerdown=move |_| begin(String::new())
                    on:keydown=move |event: KeyboardEvent| begin(event.key())
                    on:input=on_input
                />
            </label>
        </div>
    }
}

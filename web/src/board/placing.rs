//! The dialog of a pod that was dropped on a node: the edits that put it there, as their re-runs end.

use leptos::prelude::*;
use skewlab_phrase::Phrase;
use skewlab_view::{Fit, Mode, ObjectId, Placing, PlacingOffer, Request, Tone, Welcome};

use crate::answers::parts;
use crate::app::App;
use crate::i18n::{say, t};
use crate::widgets::{Modal, elements};

#[derive(Clone, Copy)]
pub struct Placings {
    app: App,
    /// The pod and the node, while the dialog is open.
    wish: RwSignal<Option<(ObjectId, String)>>,
    /// Counts the drops, so that a search ends with its dialog.
    serial: StoredValue<usize>,
    welcome: RwSignal<Option<Welcome>>,
    offers: RwSignal<Vec<PlacingOffer>>,
    /// Why the other tries gave none.
    failures: RwSignal<Vec<Phrase>>,
    is_done: RwSignal<bool>,
    chosen: StoredValue<usize>,
}

impl Placings {
    pub fn new(app: App) -> Self {
        let (wish, serial, welcome, offers, failures, is_done, chosen) = Default::default();
        let placings = Self { app, wish, serial, welcome, offers, failures, is_done, chosen };
        // An offer is a change to the text that it was tried on.
        Effect::new(move || {
            if app.busy.get() {
                placings.close();
            }
        });
        placings
    }

    fn close(self) {
        *self.serial.write_value() += 1;
        self.wish.maybe_update(|wish| wish.take().is_some());
    }

    /// `welcome` is `None` if the drop came before the nodes had answered.
    pub fn seek(self, pod: ObjectId, node: String, welcome: Option<Welcome>) {
        self.close();
        let (app, serial, is_known) = (self.app, self.serial.get_value(), welcome.is_some());
        self.welcome.set(welcome);
        self.offers.set(Vec::new());
        self.failures.set(Vec::new());
        self.is_done.set(false);
        self.chosen.set_value(0);
        self.wish.set(Some((pod.clone(), node.clone())));
        let (moment, mode) = (app.moment_seen(), app.mode.get_untracked());
        let is_wanted = move || self.serial.get_value() == serial;
        app.enqueue(async move {
            if !is_known {
                let all = app.ask::<Result<Vec<Welcome>, Phrase>>(&Request::Carry { moment, pod: pod.clone() }).await;
                let own = all.and_then(Result::ok).into_iter().flatten().find(|each| each.node == node);
                own.filter(|_| is_wanted()).into_iter().for_each(|own| self.welcome.set(Some(own)));
            }
            let mut next = Some(0);
            while let Some(turn) = next.filter(|_| is_wanted()) {
                let request = Request::Place { moment, pod: pod.clone(), node: node.clone(), mode, turn };
                let Some(placing) = app.ask::<Placing>(&request).await.filter(|_| is_wanted()) else { break };
                match placing.outcome {
                    Ok(offer) => self.offers.write().push(offer),
                    Err(why) => self.failures.write().push(why),
                }
                next = placing.next;
            }
            if is_wanted() {
                self.is_done.set(true);
            }
        });
    }

    pub fn draw(self) -> AnyView {
        (move || self.wish.get().map(|(pod, node)| self.dialog(&pod, &node))).into_any()
    }

    fn dialog(self, pod: &ObjectId, node: &str) -> AnyView {
        let target = format!("[data-node={node:?}] .node-name");
        let apply = move || {
            let offer = self.offers.read_untracked().get(self.chosen.get_value()).cloned();
            offer.into_iter().for_each(|offer| self.app.apply(offer.change));
            // The pod that had the focus is about to be replaced.
            _ = elements(&target).pop().map(|node| node.focus());
        };
        let obstacles = move || {
            Some(match self.welcome.get()? {
                Welcome { fit: Fit::Fits, .. } => parts::notice(Tone::Good, t!("placing-would-fit")),
                Welcome { node, faults, .. } => verdict(Tone::Warning, &node, &faults),
            })
        };
        let status = move || match (self.is_done.get(), self.offers.read().is_empty()) {
            (false, _) => {
                view! { <p class="placing-wait"><span class="spinner"></span>{t!("placing-trying")}</p> }.into_any()
            }
            (true, false) => parts::paragraph("muted", t!("placing-verified")),
            (true, true) => {
                view! { <h3>{t!("placing-none")}</h3> {parts::paragraphs("", &self.failures.read())} }.into_any()
            }
        };
        let offer = move |index: usize| self.offer(index, &self.offers.read_untracked()[index]);
        view! {
            <Modal title=t!("placing-title", pod = &pod.name, node = node) button=t!("plan-apply") on_submit=apply on:close=move |_| self.close()>
                <div class="placing" data-job=move || if self.is_done.get() { "done" } else { "working" }>
                    {obstacles}
                    <For each=move || 0..self.offers.read().len() key=|index| *index children=offer />
                    <div class="placing-status" role="status">{status}</div>
                </div>
            </Modal>
        }
        .into_any()
    }

    fn offer(self, index: usize, PlacingOffer { title, code, effects, change }: &PlacingOffer) -> AnyView {
        let meaning = match change.mode {
            Mode::Running => t!("board-mode-running"),
            Mode::Setup => t!("board-mode-setup"),
        };
        let line = |line: &str| {
            let class = match line.chars().next() {
                Some('+') => "diff-added",
                Some('-') => "diff-removed",
                Some('#') => "diff-at",
                _ => "",
            };
            view! { <span class=class>{format!("{line}\n")}</span> }
        };
        let effects = match effects.is_empty() {
            true => vec![parts::paragraph("placing-alone", t!("placing-nothing-else"))],
            false => parts::paragraphs("placing-effect", effects),
        };
        view! {
            <div class="offer">
                <label>
                    <input type="radio" name="offer" checked=index == 0 on:change=move |_| self.chosen.set_value(index) />
                    <b>{say(title)}</b>
                    {parts::badge(Tone::Neutral, meaning)}
                </label>
                <pre class="diff">{code.lines().map(line).collect_view()}</pre>
                {effects}
            </div>
        }
        .into_any()
    }
}

/// What a node says to a pod.
pub fn verdict(tone: Tone, node: &str, clauses: &[Phrase]) -> AnyView {
    let (class, icon) = parts::look(tone);
    view! {
        <div class=format!("notice verdict {class}")>
            {icon.draw()}
            <div><b>{node.to_owned()}</b>{parts::paragraphs("", clauses)}</div>
        </div>
    }
    .into_any()
}

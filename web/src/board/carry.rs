//! Carrying a pod over the nodes, each of which says whether it would fit: by mouse, pen, a finger held still, or keys.

use std::time::Duration;

use leptos::ev::{self, KeyboardEvent, PointerEvent};
use leptos::prelude::*;
use skewlab_phrase::Phrase;
use skewlab_view::{Fit, ObjectId, Request, Tone, Welcome};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::placing::Placings;
use super::sight::Sight;
use crate::answers::parts;
use crate::app::{App, Pane, Toast, use_app};
use crate::host;
use crate::i18n::{say, t};
use crate::widgets::{elements, lasting};

/// How far the pointer travels, in pixels, before a press is a drag. A finger that goes so far at once is scrolling.
const SLACK: i32 = 8;
/// How long a finger rests on a pod to lift it.
const HOLD: Duration = Duration::from_millis(300);
/// How near the board's edge the pointer must be to scroll it, in pixels.
const SCROLL_MARGIN: f64 = 32.0;

#[derive(Clone)]
struct Press {
    pod: ObjectId,
    pointer: i32,
    is_touch: bool,
    start: (i32, i32),
}

#[derive(Clone, Copy)]
pub struct Carry {
    app: App,
    sight: Sight,
    placings: Placings,
    /// While the pointer is down.
    press: StoredValue<Option<Press>>,
    lifted: RwSignal<Option<ObjectId>>,
    /// Where the pointer is, if it is what carries the pod. Otherwise keys or a click choose the node.
    pointer: RwSignal<Option<(i32, i32)>>,
    over: RwSignal<Option<String>>,
    /// By the node's name. Empty unless a pod is lifted.
    welcomes: RwSignal<Vec<Welcome>>,
}

impl Carry {
    pub fn of_page() -> Self {
        lasting(|| Self::new(use_app()))
    }

    fn new(app: App) -> Self {
        let (press, lifted, pointer, over, welcomes) = Default::default();
        let (sight, placings) = (lasting(|| Sight::new(app)), Placings::new(app));
        let carry = Self { app, sight, placings, press, lifted, pointer, over, welcomes };
        window_event_listener(ev::pointerdown, move |event| carry.on_press(&event));
        window_event_listener(ev::pointermove, move |event| carry.follow(&event));
        window_event_listener(ev::pointerup, move |event| carry.release(&event));
        window_event_listener(ev::pointercancel, move |_| {
            if carry.press.read_value().is_some() {
                carry.put_down();
            }
        });
        // Escape clears the selection, and so comes here too.
        Effect::new(move || {
            app.scenario.track();
            app.moment.track();
            app.selected.track();
            untrack(|| carry.put_down());
        });
        Effect::new(move || {
            let (pod, node) = (carry.lifted.read().as_ref().map(ObjectId::key), carry.over.get());
            // A folded board draws the node only once it is sought.
            request_animation_frame(move || {
                elements("[data-carry]").iter().for_each(|marked| _ = marked.remove_attribute("data-carry"));
                let marked =
                    [pod.and_then(|pod| drawn("data-pod", &pod)), node.and_then(|node| drawn("data-node", &node))];
                marked.iter().flatten().for_each(|element| _ = element.set_attribute("data-carry", ""));
            });
        });
        carry
    }

    fn on_press(self, event: &PointerEvent) {
        let is_free = event.button() == 0 && self.lifted.read_untracked().is_none() && !host::is_read_only();
        let Some(pod) = pod_of(event).filter(|_| is_free) else { return };
        let (pointer, is_touch, start) = (event.pointer_id(), event.pointer_type() == "touch", position(event));
        self.press.set_value(Some(Press { pod, pointer, is_touch, start }));
        let lift_if_still = move || {
            if let Some(press) =
                self.press.get_value().filter(|it| it.is_touch && it.pointer == pointer && it.start == start)
            {
                self.lift(press.pod, Some(start));
            }
        };
        set_timeout(lift_if_still, HOLD);
    }

    fn follow(self, event: &PointerEvent) {
        let Some(press) = self.press.get_value().filter(|press| press.pointer == event.pointer_id()) else { return };
        let at = position(event);
        if self.lifted.read_untracked().is_some() {
            self.pointer.set(Some(at));
        } else if !is_near(at, press.start) {
            match press.is_touch {
                true => self.press.set_value(None),
                false => self.lift(press.pod, Some(at)),
            }
        }
    }

    fn release(self, event: &PointerEvent) {
        let Some(press) = self.press.write_value().take_if(|press| press.pointer == event.pointer_id()) else { return };
        match self.lifted.get_untracked() {
            None => {}
            // A finger that has only rested leaves the pod lifted, for a tap on a node.
            Some(_) if press.is_touch && is_near(position(event), press.start) => self.pointer.set(None),
            Some(_) => self.drop_on(node_under(position(event))),
        }
    }

    /// Lifts the pod for keys or a click to choose its node.
    pub fn choose_for(self, pod: ObjectId) {
        if !self.app.refuses_changes() {
            self.app.pane.set(Pane::Board);
            self.lift(pod, None);
            parts::focus(".carry");
        }
    }

    fn lift(self, pod: ObjectId, pointer: Option<(i32, i32)>) {
        let request = Request::Carry { moment: self.app.moment.get_untracked(), pod: pod.clone() };
        self.over.set(self.home_of(&pod));
        self.pointer.set(pointer);
        self.lifted.set(Some(pod.clone()));
        self.watch_pointer();
        self.app.enqueue(async move {
            let reply = self.app.ask::<Result<Vec<Welcome>, Phrase>>(&request).await;
            match reply.filter(|_| self.lifted.get_untracked() == Some(pod)) {
                Some(Ok(welcomes)) => self.welcomes.set(welcomes),
                Some(Err(why)) => {
                    self.put_down();
                    self.app.toast.set(Some(Toast::Refused(say(&why))));
                }
                None => {}
            }
        });
    }

    /// At every frame, as the board scrolls under a pointer that rests at its edge.
    fn watch_pointer(self) {
        let Some(at) = self.pointer.get_untracked() else { return };
        scroll_towards(at);
        let node = node_under(at);
        if node != *self.over.read_untracked() {
            self.over.set(node);
        }
        request_animation_frame(move || self.watch_pointer());
    }

    fn home_of(self, pod: &ObjectId) -> Option<String> {
        self.app.board.read_untracked().pods().find(|(each, _)| each.id == *pod)?.1.map(|(_, node)| node.into())
    }

    /// Gives the pod that was lifted, which has the focus again if keys carried it.
    fn put_down(self) -> Option<ObjectId> {
        self.press.set_value(None);
        let pod = self.lifted.get_untracked()?;
        if !elements(".carry:focus-within").is_empty() {
            _ = drawn("data-pod", &pod.key()).or_else(|| elements(".node-name").pop()).map(|chip| chip.focus());
        }
        self.lifted.set(None);
        self.pointer.set(None);
        self.over.set(None);
        self.welcomes.set(Vec::new());
        Some(pod)
    }

    fn drop_on(self, node: Option<String>) {
        let welcome = untrack(|| self.welcome(node.as_ref()?));
        if let Some((pod, node)) =
            self.put_down().zip(node).filter(|(pod, node)| self.home_of(pod).as_ref() != Some(node))
        {
            self.placings.seek(pod, node, welcome);
        }
    }

    fn welcome(self, node: &str) -> Option<Welcome> {
        let all = self.welcomes.read();
        Some(all[all.binary_search_by(|each| each.node.as_str().cmp(node)).ok()?].clone())
    }

    /// For a node's `data-fit`, while a pod is lifted.
    pub fn fit_of(self, node: &str) -> Option<&'static str> {
        self.welcome(node).map(|welcome| look(welcome.fit).0)
    }

    pub fn badge(self, node: &str) -> Option<AnyView> {
        let Welcome { fit, brief, .. } = self.welcome(node)?;
        Some(view! { <span class="fit-badge fit-reason">{parts::badge(look(fit).1, say(&brief))}</span> }.into_any())
    }

    /// ← or → on a pod lifts it.
    pub fn on_board_key(self, event: &KeyboardEvent) {
        let is_plain = !(event.alt_key() || event.meta_key() || host::is_read_only());
        if let Some(pod) = pod_of(event).filter(|_| is_plain && matches!(&*event.key(), "ArrowLeft" | "ArrowRight")) {
            self.choose_for(pod);
            self.on_key(event);
        }
    }

    /// While a pod is lifted, a click on a node drops it there, and a finger neither scrolls nor opens a menu.
    pub fn on_board_touch(self, event: &web_sys::Event) {
        let is_held = self.press.read_value().as_ref().is_some_and(|press| press.is_touch);
        let is_lifted = self.lifted.read_untracked().is_some();
        let node = closest(event, "[data-node]").and_then(|node| node.get_attribute("data-node"));
        match &*event.type_() {
            "contextmenu" if is_held => {}
            "touchmove" if is_held && is_lifted => {}
            "click" if is_lifted && closest(event, "[data-carry][data-pod]").is_some() => {}
            "click" if is_lifted && node.is_some() => self.drop_on(node),
            _ => return,
        }
        event.prevent_default();
        event.stop_propagation();
    }

    fn on_key(self, event: &KeyboardEvent) {
        let board = self.app.board.read_untracked();
        let zones = Vec::from_iter(board.zones.iter().map(|zone| &zone.nodes).filter(|nodes| !nodes.is_empty()));
        let over = self.over.get_untracked();
        let row_in = |zone: usize| zones[zone].iter().position(|node| Some(&node.name) == over.as_ref());
        let here = (0..zones.len()).find_map(|zone| Some((zone, row_in(zone)?)));
        let (zone, row) = match (&*event.key(), here) {
            ("Enter" | " ", _) if closest(event, "button").is_none() => {
                event.prevent_default();
                return self.drop_on(over);
            }
            ("Escape", _) => {
                event.prevent_default();
                self.put_down();
                return;
            }
            ("ArrowLeft" | "ArrowRight" | "ArrowUp" | "ArrowDown" | "Home" | "End", None) => (0, 0),
            ("ArrowLeft", Some((zone, row))) => (zone.saturating_sub(1), row),
            ("ArrowRight", Some((zone, row))) => (zone + 1, row),
            ("ArrowUp", Some((zone, row))) => (zone, row.saturating_sub(1)),
            ("ArrowDown", Some((zone, row))) => (zone, row + 1),
            ("Home", Some((zone, _))) => (zone, 0),
            ("End", Some((zone, _))) => (zone, usize::MAX),
            _ => return,
        };
        event.prevent_default();
        if let Some(node) = zones.get(zone).and_then(|nodes| nodes.get(row).or(nodes.last())) {
            match board.folding {
                Some(_) => self.sight.go_to(node.name.clone(), false),
                None => drawn("data-node", &node.name).iter().for_each(host::show_node),
            }
            self.over.set(Some(node.name.clone()));
        }
    }

    /// The card that stands for the pod, with what the node under it says. And the dialog of a drop.
    pub fn draw(self) -> AnyView {
        (move || self.lifted.get().map(|pod| self.card(&pod)), self.placings.draw()).into_any()
    }

    fn card(self, pod: &ObjectId) -> AnyView {
        let place = move || {
            let (board, (x, y)) = (elements(".board").pop()?.get_bounding_client_rect(), self.pointer.get()?);
            Some((f64::from(x) - board.left(), f64::from(y) - board.top()))
        };
        let place = Memo::new(move |_| place());
        let tally = move || {
            let all = self.welcomes.read();
            let count = all.iter().filter(|welcome| welcome.fit == Fit::Fits).count();
            (!all.is_empty()).then(|| t!("placing-tally", count = count, nodes = all.len()))
        };
        let said = move || Some(verdict(&self.welcome(self.over.read().as_ref()?)?));
        view! {
            <div
                class="carry"
                class:carry-held=move || place.get().is_some()
                class:carry-above=move || place.get().is_some_and(|(_, y)| y > 190.0)
                style=("--x", move || format!("{}px", place.get().unwrap_or_default().0))
                style=("--y", move || format!("{}px", place.get().unwrap_or_default().1))
                role="application"
                tabindex="-1"
                aria-label=t!("placing-carrying", pod = &pod.name)
                aria-describedby="carry-help"
                on:keydown=move |event| self.on_key(&event)
            >
                <p class="carry-name"><b>{pod.name.clone()}</b><small>{tally}</small></p>
                <div role="status">{said}</div>
                <p class="carry-help">
                    <small id="carry-help">{t!("placing-help")}</small>
                    <button type="button" class="button" on:click=move |_| drop(self.put_down())>{t!("page-cancel")}</button>
                </p>
            </div>
        }
        .into_any()
    }
}

fn look(fit: Fit) -> (&'static str, Tone) {
    match fit {
        Fit::Fits => ("fits", Tone::Good),
        Fit::Crowded => ("crowded", Tone::Warning),
        Fit::Barred => ("barred", Tone::Bad),
    }
}

fn verdict(Welcome { node, fit, brief, faults }: &Welcome) -> AnyView {
    super::placing::verdict(look(*fit).1, node, if faults.is_empty() { std::slice::from_ref(brief) } else { faults })
}

fn position(event: &PointerEvent) -> (i32, i32) {
    (event.client_x(), event.client_y())
}

fn is_near(one: (i32, i32), other: (i32, i32)) -> bool {
    (one.0 - other.0).abs().max((one.1 - other.1).abs()) <= SLACK
}

fn closest(event: &web_sys::Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

fn pod_of(event: &web_sys::Event) -> Option<ObjectId> {
    let key = closest(event, "[data-pod]")?.get_attribute("data-pod")?;
    key.split_once('/').map(|(namespace, name)| ObjectId::new("Pod", namespace, name))
}

fn drawn(attribute: &str, name: &str) -> Option<HtmlElement> {
    elements(&format!("[{attribute}={name:?}]")).pop()
}

fn node_under((x, y): (i32, i32)) -> Option<String> {
    document().element_from_point(x as f32, y as f32)?.closest("[data-node]").ok()??.get_attribute("data-node")
}

/// Brings nodes that are out of sight within reach.
fn scroll_towards((x, y): (i32, i32)) {
    let Some(board) = elements(".board-scroll").pop() else { return };
    let (area, x, y) = (board.get_bounding_client_rect(), f64::from(x), f64::from(y));
    let by = |at: f64, low: f64, high: f64| {
        ((at - high + SCROLL_MARGIN).max(0.0) - (low + SCROLL_MARGIN - at).max(0.0)) / 2.0
    };
    if (area.left()..area.right()).contains(&x) && (area.top()..area.bottom()).contains(&y) {
        board.scroll_by_with_x_and_y(by(x, area.left(), area.right()), by(y, area.top(), area.bottom()));
    }
}

//! The lines that tie disks to their pods: always for a stranded disk, and for the pod in hand or selected.

use std::cell::LazyCell;

use leptos::ev;
use leptos::prelude::*;
use skewlab_view::Subject;
use wasm_bindgen::JsCast;

use crate::app::App;
use crate::widgets::elements;

#[derive(Clone, Copy)]
pub struct Wires {
    app: App,
    hovered: RwSignal<Option<String>>,
    /// SVG paths, each with whether its disk is stranded.
    paths: RwSignal<Vec<(String, bool)>>,
}

impl Wires {
    pub fn new(app: App) -> Self {
        let wires = Self { app, hovered: RwSignal::default(), paths: RwSignal::default() };
        Effect::new(move || {
            app.board.track();
            app.selected.track();
            app.pane.track();
            app.stale.track();
            wires.hovered.track();
            wires.redraw();
        });
        window_event_listener(ev::resize, move |_| wires.redraw());
        // The end of a splitter's drag, among others.
        window_event_listener(ev::pointerup, move |_| wires.redraw());
        wires
    }

    pub fn hover(self, pod: Option<String>) {
        self.hovered.set(pod);
    }

    pub fn redraw(self) {
        request_animation_frame(move || {
            let paths = untrack(|| self.measure()).unwrap_or_default();
            if paths != *self.paths.read_untracked() {
                self.paths.set(paths);
            }
        });
    }

    fn measure(self) -> Option<Vec<(String, bool)>> {
        const MOST_WIRES: usize = 12;
        let visible = elements(".board-scroll").pop()?.get_bounding_client_rect();
        let selected = match self.app.selected.get() {
            Some(Subject::Pod(pod)) => Some(pod.key()),
            _ => None,
        };
        let in_hand = [selected, self.hovered.get()];
        let pods = LazyCell::new(|| elements("[data-pod]"));
        let wires = elements(".zones [data-disk-of]").into_iter().filter_map(|disk| {
            let (user, classes) = (disk.get_attribute("data-disk-of"), disk.class_list());
            let stranded = classes.contains("disk-stranded");
            if !(stranded || classes.contains("selected") || in_hand.contains(&user)) {
                return None;
            }
            let pod = pods.iter().find(|pod| pod.get_attribute("data-pod") == user)?;
            // A gliding pod is still on its way, so its wire goes to where it will land.
            let holder = pod.offset_parent()?;
            let frame = holder.get_bounding_client_rect();
            // A presenter's board is enlarged, and offsets are not.
            let zoom = frame.width() / f64::from(holder.dyn_ref::<web_sys::HtmlElement>()?.offset_width().max(1));
            let pod_x = frame.left() + zoom * f64::from(pod.offset_left() - holder.scroll_left()) - visible.left();
            let pod_y = frame.top() + zoom * f64::from(pod.offset_top() - holder.scroll_top()) - visible.top();
            let disk = disk.get_bounding_client_rect();
            let (x, y) = (disk.left() - visible.left(), disk.top() + disk.height() / 2.0 - visible.top());
            if !(0.0..visible.height()).contains(&y) {
                return None;
            }
            let path = if stranded {
                let (x, y, to_x) = (x + 14.0, y + disk.height() / 2.0, pod_x + 20.0);
                let middle = (y + pod_y) / 2.0;
                format!("M{x} {y}C{x} {pod_y} {to_x} {middle} {to_x} {pod_y}")
            } else {
                let (bend, to_y) = (x.min(pod_x) - 20.0, pod_y + zoom * f64::from(pod.offset_height()) / 2.0);
                format!("M{x} {y}C{bend} {y} {bend} {to_y} {pod_x} {to_y}")
            };
            Some((path, stranded))
        });
        Some(wires.take(MOST_WIRES).collect())
    }

    pub fn draw(self) -> impl IntoView {
        let wire = |(path, stranded): (String, bool)| view! { <path d=path class:wire-stranded=stranded /> };
        view! { <svg class="wires" aria-hidden="true">{move || self.paths.get().into_iter().map(wire).collect_view()}</svg> }
    }
}

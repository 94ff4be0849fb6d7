//! Which part of a folded board is in sight, and the way to a node that is not.

use leptos::ev;
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::elements;

/// In pixels. Cards come and go only when the board has scrolled this far, and are drawn this far out of sight.
const STRIDE: i32 = 160;

#[derive(Clone, Copy)]
pub struct Sight {
    /// What the scroller shows, in strides from the first card's top.
    strides: RwSignal<(i32, i32)>,
    /// The node that was last held or focused. It is drawn wherever it is, so that it keeps the pointer and the focus.
    pub kept: RwSignal<Option<String>>,
    /// The node to scroll to once it is drawn, and whether it takes the focus.
    sought: RwSignal<Option<(String, bool)>>,
}

impl Sight {
    pub fn new(app: App) -> Self {
        let sight = Self { strides: RwSignal::new((0, 5)), kept: RwSignal::default(), sought: RwSignal::default() };
        Effect::new(move || {
            app.pane.track();
            if app.board.read().folding.is_some() {
                request_animation_frame(move || sight.measure());
            }
        });
        window_event_listener(ev::resize, move |_| sight.measure());
        sight
    }

    pub fn measure(self) {
        let (Some(scroller), Some(tiles)) = (elements(".board-scroll").pop(), elements(".tiles").pop()) else { return };
        let top = (scroller.get_bounding_client_rect().top() - tiles.get_bounding_client_rect().top()) as i32;
        // The window's height serves for the scroller's, which a splitter may change unheard.
        let height = document().document_element().map_or(0, |page| page.client_height());
        let strides = (top.div_euclid(STRIDE), (top + height).div_euclid(STRIDE));
        if strides != self.strides.get_untracked() {
            self.strides.set(strides);
        }
    }

    /// In pixels from the first card's top: a place that is in sight, near the top.
    pub fn top(self) -> i32 {
        self.strides.read().0.max(0) * STRIDE
    }

    /// The stretch in which cards are drawn.
    pub fn stretch(self) -> (i32, i32) {
        let (first, last) = self.strides.get();
        ((first - 2) * STRIDE, (last + 1) * STRIDE)
    }

    pub fn keep(self, node: &str) {
        if self.kept.read_untracked().as_deref() != Some(node) {
            self.kept.set(Some(node.into()));
        }
    }

    pub fn go_to(self, node: String, with_focus: bool) {
        self.keep(&node);
        self.sought.set(Some((node, with_focus)));
    }

    /// If this node is sought: whether it takes the focus. It then no longer is.
    pub fn take_sought(self, node: &str) -> Option<bool> {
        let with_focus = self.sought.read().as_ref().filter(|(sought, _)| sought == node)?.1;
        self.sought.update_untracked(|sought| *sought = None);
        Some(with_focus)
    }
}

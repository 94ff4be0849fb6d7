//! Keeps the address bar's link, and the draft filed under it, in step with the text. That waits for the board's paint.

use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use skewlab_view::{Link, Request, decode, encode};
use wasm_bindgen::JsCast;

use super::App;
use crate::host;

/// Past this many characters, making the link would keep the worker from the user's next change.
const LONG_TEXT: usize = 256_000;
/// Past this many, making it would take a gigabyte of memory, only to find that it is too long.
const LONGEST_LINKED: usize = 32 << 20;
/// How long a long text stands still before it is saved and linked.
const PAUSE_FOR_LONG_TEXT: Duration = Duration::from_millis(300);
/// How long the address bar keeps the link to the text before, while the new one is being made.
const OLD_LINK_STAYS: Duration = Duration::from_secs(2);

impl App {
    /// A repository counts as one, since its link takes many renderings.
    fn has_long_text(self) -> bool {
        self.editor().length() > LONG_TEXT || self.repository.open.read_untracked().is_some()
    }

    pub(super) async fn fetch_link(self) {
        let revision = self.revision();
        if self.has_long_text() {
            self.busy.set(false);
            return self.when_still(PAUSE_FOR_LONG_TEXT, move || spawn_local(self.link_long_text()));
        }
        let link = self.ask::<Option<Link>>(&Request::Link(None)).await.flatten();
        spawn_local(async move {
            host::after_paint().await;
            if self.revision() == revision {
                link.into_iter().for_each(|link| self.show_link(link));
                self.busy.set(false);
            }
        });
    }

    /// The link to a long text takes a while, and until then the one before must not be offered.
    pub(super) fn forget_long_link(self) {
        self.host().linker.stop();
        if self.has_long_text() {
            self.link.set(None);
        }
    }

    async fn link_long_text(self) {
        if self.editor().length() > LONGEST_LINKED {
            return self.show_link(Link::TooLarge);
        }
        self.save_draft();
        // It is still known if the text has only been added to, which makes no link shorter.
        if self.link.get_untracked() == Some(Link::TooLarge) {
            return;
        }
        self.when_still(OLD_LINK_STAYS, move || {
            if self.link.read_untracked().is_none() && self.edited.get_value() {
                self.show_link(Link::TooLarge);
                self.link.set(None);
            }
        });
        let (revision, linker) = (self.revision(), self.host().linker);
        let reply = linker.call(encode(&Request::Link(Some(self.editor().text())))).await;
        let was_stopped = reply.as_ref().is_ok_and(|reply| reply.is_undefined());
        if self.revision() == revision && !was_stopped {
            linker.stop();
            let bytes = reply.ok().and_then(|reply| reply.dyn_into::<js_sys::Uint8Array>().ok());
            let link = bytes.and_then(|bytes| decode::<Option<Link>>(&bytes.to_vec())?);
            self.show_link(link.unwrap_or(Link::TooLarge));
        }
    }
}

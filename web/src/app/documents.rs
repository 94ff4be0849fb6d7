//! Where texts come from and go to: the address bar, drafts and files.

use std::time::Duration;

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use skewlab_view::{Board, File, Link, Request, TEXT_LIMIT};
use wasm_bindgen::{JsCast, JsValue};

use super::{Alert, App, Pane, Toast};
use crate::host::{Draft, fragment, with_options};
use crate::i18n::t;

pub const EXAMPLE: &str = include_str!("../../../public/examples/three-zones.yaml");
pub const EKS_EXAMPLE: &str = include_str!("../../../public/examples/zone-migration.yaml");
pub const KARPENTER_EXAMPLE: &str = include_str!("../../../public/examples/after-the-sale.yaml");
pub const LOAD_EXAMPLE: &str = include_str!("../../../public/examples/rush-hour.yaml");

/// In bytes. Files that are larger together are read without their `managedFields`, and JSON without its indentation.
const LONGEST_AS_IT_IS: u64 = 64 << 20;

/// The page's own address, with no fragment.
fn address() -> String {
    let href = location().href().unwrap_or_default();
    href.split('#').next().unwrap_or_default().to_owned()
}

pub(super) fn show_fragment(fragment: &str, keep_step: bool) {
    let shown = with_options(fragment, keep_step);
    let url = if shown.is_empty() { address() } else { format!("{}#{shown}", address()) };
    // A sandboxed frame may refuse; its address bar is not seen anyway.
    _ = window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&url)));
}

impl App {
    pub(super) fn follow_address_bar(self) {
        self.enqueue(self.follow(fragment()));
        window_event_listener(ev::hashchange, move |_| {
            self.save_draft();
            self.enqueue(self.follow(fragment()));
        });
        window_event_listener(ev::pagehide, move |_| self.save_draft());
    }

    async fn follow(self, fragment: String) {
        if self.open_fragment(fragment).await {
            return;
        }
        if self.filed_under.read_value().is_some() {
            return self.replay();
        }
        let latest = self.other_drafts().await.first().map(Draft::text);
        self.show_text(latest.as_deref().unwrap_or(EXAMPLE));
    }

    /// Shows this tab's own text for the link if it has one, or else the link's. False if there is neither.
    async fn open_fragment(self, fragment: String) -> bool {
        self.alert.set(None);
        if let Some(is_shown) = self.follow_lesson_route(&fragment).await {
            return is_shown;
        }
        if let Some(own) = self.host().drafts.resume(&fragment).await.as_string() {
            self.work_under(fragment, &own);
            return true;
        }
        if fragment.is_empty() {
            return false;
        }
        match self.ask::<Result<String, skewlab_phrase::Phrase>>(&Request::OpenLink(fragment.clone())).await {
            Some(Ok(text)) => {
                if !self.play_if_lesson(&text).await {
                    self.host().drafts.begin();
                    self.work_under(fragment, &text);
                }
                return true;
            }
            Some(Err(fault)) => self.alert.set(Some(Alert::BadLink(crate::i18n::say(&fault)))),
            None => {}
        }
        false
    }

    fn work_under(self, fragment: String, text: &str) {
        self.filed_under.set_value(Some(fragment));
        let pod = crate::host::linked_pod();
        self.show_text(text);
        self.go_to_linked_step();
        self.select_linked_pod(pod);
    }

    fn show_text(self, text: &str) {
        self.editor().open(text, "scenario.yaml");
        self.edited.set_value(false);
        self.filed_under.update_value(|filed| _ = filed.get_or_insert_with(fragment));
        self.start_afresh();
    }

    /// Forgets what belonged to the scenario before.
    pub(super) fn start_afresh(self) {
        self.board.set(Board::default());
        self.scenario.set(Default::default());
        self.forget_views();
        self.expect_new_repository();
        self.text_changed(Duration::ZERO);
    }

    fn forget_views(self) {
        self.emptied_zones.set(Default::default());
        self.look(|lens| *lens = Default::default());
        self.selected.set(None);
        crate::host::keep_pod(None);
        self.toast.set(None);
        self.replaced.notify();
    }

    /// The user is putting another text over this one, which stays as a draft. Its board stays until the other runs.
    pub(super) fn before_replacing(self) {
        if !untrack(|| self.lessons.is_open()) {
            self.save_draft();
            self.host().drafts.begin();
        }
        self.forget_views();
    }

    /// Puts another text in the editor as a new draft. Undo brings the old one back.
    pub fn replace_text(self, text: &str) {
        self.save_draft();
        self.leave_lesson();
        self.lessons.shows_course.set(false);
        self.filed_under.update_value(|filed| _ = filed.get_or_insert_default());
        self.host().drafts.begin();
        self.editor().change(text, false);
        self.alert.set(None);
        self.pane.set(if text.is_empty() { Pane::Editor } else { Pane::Board });
        self.start_afresh();
    }

    pub(super) fn save_draft(self) {
        if self.save_attempt() {
            return;
        }
        if let Some(fragment) = self.filed_under.get_value() {
            let title = untrack(|| self.draft_title());
            self.host().drafts.save(&self.editor().js_text(), &title, &fragment, self.edited.get_value());
        }
    }

    /// Pasted manifests have no title, so their first workloads tell them apart.
    fn draft_title(self) -> String {
        const NAMED: usize = 3;
        let board = self.board.read();
        let names: Vec<_> = board.workloads.iter().take(NAMED).map(|workload| workload.id.name.as_str()).collect();
        if self.given_title().is_some() || names.is_empty() { self.title() } else { names.join(", ") }
    }

    /// Newest first.
    pub async fn other_drafts(self) -> Vec<Draft> {
        js_sys::Array::from(&self.host().drafts.others().await).iter().map(JsCast::unchecked_into).collect()
    }

    pub(super) fn show_link(self, link: Link) {
        let fragment = match &link {
            Link::Ready { fragment, .. } => fragment.clone(),
            Link::TooLarge => String::new(),
        };
        if !self.lessons.hold_address() {
            show_fragment(&fragment, !self.edited.get_value());
        }
        if !untrack(|| self.lessons.is_open()) {
            self.filed_under.set_value(Some(fragment));
        }
        self.link.set(Some(link));
        self.save_draft();
    }

    /// Reads files into the editor, after its text (`add`) or in place of it.
    pub fn open_files(self, list: web_sys::FileList, add: bool) {
        let chosen = gloo_file::FileList::from(list);
        let condenses = chosen.iter().map(|file| file.size()).sum::<u64>() > LONGEST_AS_IT_IS;
        if condenses {
            self.toast.set(Some(Toast::Done(t!("page-condensing"))));
        }
        spawn_local(async move {
            let (mut files, mut room) = (Vec::new(), TEXT_LIMIT);
            for file in chosen.iter() {
                match text_of(file, condenses, room).await {
                    Ok(text) => {
                        room = room.saturating_sub(text.len() as u64);
                        files.push(File { name: file.name(), text });
                    }
                    Err(refusal) => return self.toast.set(Some(Toast::Refused(refusal))),
                }
            }
            if files.is_empty() {
                return;
            }
            self.enqueue(async move {
                self.join_files(files, add).await;
                if condenses && !matches!(*self.toast.read_untracked(), Some(Toast::Refused(_))) {
                    self.toast.set(Some(Toast::Done(t!("page-condensed"))));
                }
            });
        });
    }

    async fn join_files(self, mut files: Vec<File>, add: bool) {
        if self.take_hand_ins(&files) {
            return;
        }
        if add {
            files.insert(0, File { name: "scenario.yaml".into(), text: self.editor().text() });
        }
        match self.ask_about_text::<String>(&Request::Join(files)).await {
            Some(text) if add => self.editor().change(&text, true),
            Some(text) => self.replace_text(&text),
            None => {}
        }
    }

    pub fn download(self) {
        save_file("scenario.yaml", "application/yaml", &self.editor().text());
    }
}

/// `room` is how much text a condensed file may leave.
async fn text_of(file: &gloo_file::File, condenses: bool, room: u64) -> Result<String, String> {
    let unreadable = |fault: String| t!("page-unreadable", name = file.name(), fault = fault);
    if !condenses {
        return gloo_file::futures::read_as_text(file).await.map_err(|error| unreadable(error.to_string()));
    }
    let text = crate::host::condense(file.as_ref(), room as f64).await;
    let text = text.map_err(|error| unreadable(error.unchecked_into::<js_sys::Error>().message().into()))?;
    text.as_string().ok_or_else(|| t!("page-text-limit", limit = (TEXT_LIMIT >> 20) as usize))
}

pub fn save_file(name: &str, media_type: &str, text: &str) {
    let url = gloo_file::ObjectUrl::from(gloo_file::Blob::new_with_options(text, Some(media_type)));
    let Ok(anchor) = document().create_element("a") else { return };
    let anchor: web_sys::HtmlAnchorElement = anchor.unchecked_into();
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    // The address must outlive the start of the download.
    set_timeout(move || drop(url), Duration::from_secs(60));
}

//! Where texts come from and go to: the address bar, drafts and files.

use std::time::Duration;

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use skewlab_view::{Board, File, Link, Request, TEXT_LIMIT};
use wasm_bindgen::{JsCast, JsValue};

use super::{Alert, App, Pane, Toast};
use crate::host::Draft;
use crate::i18n::t;

pub const EXAMPLE: &str = include_str!("../../../public/examples/three-zones.yaml");
pub const EKS_EXAMPLE: &str = include_str!("../../../public/examples/zone-migration.yaml");

fn fragment() -> String {
    location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

/// The page's own address, with no fragment.
fn address() -> String {
    let href = location().href().unwrap_or_default();
    href.split('#').next().unwrap_or_default().to_owned()
}

impl App {
    pub(super) fn follow_address_bar(self) {
        self.enqueue(async move {
            if !self.open_fragment(fragment()).await {
                let latest = self.other_drafts().await.first().map(Draft::text);
                self.show_text(latest.as_deref().unwrap_or(EXAMPLE));
            }
        });
        window_event_listener(ev::hashchange, move |_| {
            let wanted = fragment();
            self.save_draft();
            self.enqueue(async move {
                if !self.open_fragment(wanted).await {
                    self.replay();
                }
            });
        });
        window_event_listener(ev::pagehide, move |_| self.save_draft());
    }

    /// Shows this tab's own text for the link if it has one, or else the link's. False if there is neither.
    async fn open_fragment(self, fragment: String) -> bool {
        self.alert.set(None);
        if let Some(own) = self.host().drafts.resume(&fragment).await.as_string() {
            self.work_under(fragment, &own);
            return true;
        }
        if fragment.is_empty() {
            return false;
        }
        match self.ask::<Result<String, String>>(&Request::OpenLink(fragment.clone())).await {
            Some(Ok(text)) => {
                self.host().drafts.begin();
                self.work_under(fragment, &text);
                return true;
            }
            Some(Err(fault)) => self.alert.set(Some(Alert::BadLink(fault))),
            None => {}
        }
        false
    }

    fn work_under(self, fragment: String, text: &str) {
        self.filed_under.set_value(Some(fragment));
        self.show_text(text);
    }

    fn show_text(self, text: &str) {
        self.editor().open(text, "scenario.yaml");
        self.edited.set_value(false);
        self.filed_under.update_value(|filed| _ = filed.get_or_insert_with(fragment));
        self.start_afresh();
    }

    /// Forgets what belonged to the scenario before.
    fn start_afresh(self) {
        self.board.set(Board::default());
        self.scenario.set(Default::default());
        self.emptied_zones.set(Default::default());
        self.selected.set(None);
        self.toast.set(None);
        self.text_changed(Duration::ZERO);
    }

    /// Puts another text in the editor as a new draft. Undo brings the old one back.
    pub fn replace_text(self, text: &str) {
        self.save_draft();
        self.host().drafts.begin();
        self.editor().change(text, false);
        self.alert.set(None);
        self.pane.set(if text.is_empty() { Pane::Editor } else { Pane::Board });
        self.start_afresh();
    }

    pub(super) fn save_draft(self) {
        if let Some(fragment) = self.filed_under.get_value() {
            let title = untrack(|| self.title());
            self.host().drafts.save(&self.editor().text(), &title, &fragment, self.edited.get_value());
        }
    }

    /// Newest first.
    pub async fn other_drafts(self) -> Vec<Draft> {
        js_sys::Array::from(&self.host().drafts.others().await).iter().map(JsCast::unchecked_into).collect()
    }

    pub(super) fn show_link(self, link: Link) {
        let (fragment, url) = match &link {
            Link::Ready { fragment, .. } => (fragment.clone(), format!("{}#{fragment}", address())),
            Link::TooLarge => (String::new(), address()),
        };
        // A sandboxed frame may refuse; its address bar is not seen anyway.
        _ = window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&url)));
        self.filed_under.set_value(Some(fragment));
        self.link.set(Some(link));
        self.save_draft();
    }

    pub fn url(self, fragment: &str) -> String {
        format!("{}#{fragment}", address())
    }

    /// Reads files into the editor, after its text (`add`) or in place of it.
    pub fn open_files(self, list: web_sys::FileList, add: bool) {
        let chosen = gloo_file::FileList::from(list);
        if chosen.iter().map(|file| file.size()).sum::<u64>() > TEXT_LIMIT {
            let refusal = t!("page-text-limit", limit = (TEXT_LIMIT >> 20) as usize);
            return self.toast.set(Some(Toast::Refused(refusal)));
        }
        spawn_local(async move {
            let mut files = Vec::new();
            for file in chosen.iter() {
                match gloo_file::futures::read_as_text(file).await {
                    Ok(text) => files.push(File { name: file.name(), text }),
                    Err(error) => {
                        return self.toast.set(Some(Toast::Refused(t!(
                            "page-unreadable",
                            name = file.name(),
                            fault = error.to_string()
                        ))));
                    }
                }
            }
            if !files.is_empty() {
                self.enqueue(self.join_files(files, add));
            }
        });
    }

    async fn join_files(self, mut files: Vec<File>, add: bool) {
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
        let blob = gloo_file::Blob::new_with_options(self.editor().text().as_str(), Some("application/yaml"));
        let url = gloo_file::ObjectUrl::from(blob);
        let Ok(anchor) = document().create_element("a") else { return };
        let anchor: web_sys::HtmlAnchorElement = anchor.unchecked_into();
        anchor.set_href(&url);
        anchor.set_download("scenario.yaml");
        anchor.click();
        // The address must outlive the start of the download.
        set_timeout(move || drop(url), Duration::from_secs(60));
    }
}

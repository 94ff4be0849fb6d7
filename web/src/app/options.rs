//! What a link's options ask of the app.

use leptos::prelude::*;

use super::{App, Toast};
use crate::host;
use crate::i18n::t;

impl App {
    /// Shows the step that the link names, once its text has been played.
    pub fn go_to_linked_step(self) {
        let Some(step) = host::linked_step() else { return };
        self.enqueue(async move {
            let later = self.scenario.read_untracked().timeline.moments.partition_point(|moment| moment.step <= step);
            self.go_to(later.saturating_sub(1));
        });
    }

    /// Whether the view is read-only, in which case the reader is told so.
    pub fn refuses_changes(self) -> bool {
        let refuses = host::is_read_only();
        if refuses {
            self.toast.set(Some(Toast::Refused(t!("embed-read-only"))));
        }
        refuses
    }
}

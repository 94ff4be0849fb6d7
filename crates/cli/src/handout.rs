//! The page's reports and pictures, in English.

use skewlab_commands::Run;
use skewlab_handout::markdown;
use skewlab_handout::picture::{Picture, Theme};
use skewlab_phrase::{Phrase, phrase};
use skewlab_playground::Finished;
use skewlab_view::Subject;

use crate::progress;

fn title(run: &Run) -> String {
    let given = run.manifests().scenario.as_ref().and_then(|scenario| scenario.title.as_ref());
    given.map_or_else(|| phrase!("page-untitled").english(), |title| title.get("en").into())
}

pub fn report(run: Run, with_outages: bool) -> String {
    let (title, finished) = (title(&run), Finished::new(run));
    let story = markdown::story(&finished.story(), &title, &Phrase::english);
    match with_outages.then(|| finished.outages(&|counts| progress::show("Trying outages", counts))).flatten() {
        Some(matrix) => format!("{story}\n{}", markdown::outages(&matrix, &Phrase::english)),
        None => story,
    }
}

pub fn picture(run: Run, is_dark: bool) -> String {
    let (title, step) = (&title(&run), run.played().len() - 1);
    let caption =
        &phrase!("picture-moment", step = step, command = &run.played()[step].command, settled = "true").english();
    let theme = if is_dark { Theme::Dark } else { Theme::Light };
    Picture { board: &Finished::new(run).board(), title, caption, theme }.svg(&Phrase::english)
}

/// `None` if the page would have nothing to say of it, as of a pod that was never made.
pub fn explanation(run: &Run, subject: &Subject) -> Option<String> {
    let details = Finished::new(run.clone()).inspect(subject)?;
    (details.why.is_some() || !details.autoscaler.is_empty()).then(|| markdown::explanation(&details, &Phrase::english))
}

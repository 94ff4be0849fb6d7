//! What the page would show of a run, for the command line to hand on.

use skewlab_commands::Run;
use skewlab_phrase::Phrase;
use skewlab_view::{Board, Details, Matrix, Question, Reply, Rivals, Story, Subject};

use crate::played::Played;
use crate::{answers, board, details, story};

/// A run at its last moment.
pub struct Finished(Played);

impl Finished {
    pub fn new(run: Run) -> Self {
        Self(Played::new(String::new(), run))
    }

    /// All of it, however large.
    pub fn board(&self) -> Board {
        board::board(&self.0.at(usize::MAX))
    }

    pub fn story(&self) -> Story {
        story::story(&self.0.run)
    }

    pub fn inspect(&self, subject: &Subject) -> Option<Details> {
        details::details(&self.0.at(usize::MAX), subject)
    }

    /// `watch` is told how many trials have been played, and how many there are.
    pub fn outages(&self, watch: &dyn Fn((usize, usize))) -> Option<Matrix> {
        match self.whole_answer(&Question::Outages { no_new_nodes: false }, watch)? {
            Reply::Outages(matrix) => Some(matrix),
            _ => None,
        }
    }

    /// # Errors
    /// Why the two cannot be compared.
    pub fn rivals(&self) -> Result<Rivals, Phrase> {
        answers::rivals(&self.0)
    }

    fn whole_answer(&self, question: &Question, watch: &dyn Fn((usize, usize))) -> Option<Reply> {
        let progress = answers::Progress::default();
        let slices = std::iter::from_fn(|| answers::answer(&self.0, &progress, question.clone()));
        slices
            .inspect(|slice| watch((slice.done, slice.total)))
            .find(|slice| slice.done >= slice.total)
            .map(|slice| slice.reply)
    }
}

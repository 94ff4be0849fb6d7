//! The bar that shows on a terminal once a command has worked for a second.

use std::{
    io::{self, IsTerminal, Write},
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use skewlab_api::progress::{self, Stage};

use crate::interrupt;

const PATIENCE: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);

static STATE: Mutex<State> = Mutex::new(State { work: None, bar: None, speaker: Speaker::Engine });

struct State {
    /// Nothing since the last output.
    work: Option<Work>,
    bar: Option<ProgressBar>,
    speaker: Speaker,
}

#[derive(Clone, Copy)]
struct Work {
    title: &'static str,
    done: usize,
    /// Zero if it cannot be counted.
    total: usize,
}

/// Whose word the bar follows. Each part of a larger task would otherwise fill it anew.
#[derive(Clone, Copy, PartialEq)]
enum Speaker {
    Engine,
    Steps,
    Command,
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Follows the engine on this thread, if there is a terminal to draw on.
pub fn start() {
    if io::stderr().is_terminal() {
        progress::watch(hear);
        thread::spawn(draw);
    }
}

fn hear(stage: Stage, done: usize, total: usize) {
    let (title, speaker) = match stage {
        Stage::Reading => ("Reading", Speaker::Engine),
        Stage::Checking => ("Validating", Speaker::Engine),
        Stage::Creating => ("Creating objects", Speaker::Engine),
        Stage::Scheduling => ("Scheduling pods", Speaker::Engine),
        Stage::Playing => ("Playing steps", Speaker::Steps),
    };
    let mut state = state();
    if state.speaker == Speaker::Engine || state.speaker == speaker {
        (state.work, state.speaker) = (Some(Work { title, done, total }), speaker);
    }
}

/// Says how far the command's own work has come, in place of what the engine says of the runs in it.
pub fn show(title: &'static str, (done, total): (usize, usize)) {
    let mut state = state();
    (state.work, state.speaker) = (Some(Work { title, done, total }), Speaker::Command);
}

/// The same for work that cannot be counted.
pub fn announce(title: &'static str) {
    show(title, (0, 0));
}

/// Another scenario is about to be played.
pub fn follow_engine() {
    state().speaker = Speaker::Engine;
}

/// Takes the bar away until there is word of more work.
pub fn clear() {
    let mut state = state();
    state.work = None;
    state.bar.take().inspect(|bar| bar.finish_and_clear());
}

fn draw() {
    let began = Instant::now();
    let style = |template| ProgressStyle::with_template(template).expect("it is well formed").progress_chars("━╸─");
    let counted = style("{spinner:.cyan} {msg} {bar:30.cyan/dim} {percent:>3}% {elapsed:.dim}");
    let uncounted = style("{spinner:.cyan} {msg} {elapsed:.dim}");
    thread::sleep(PATIENCE);
    loop {
        let mut state = state();
        if let Some(work) = state.work {
            let stopping = Work { title: "Stopping. Ctrl+C again quits with no report", done: 0, total: 0 };
            let Work { title, done, total } = if interrupt::is_asked() { stopping } else { work };
            let bar = state.bar.get_or_insert_with(|| ProgressBar::no_length().with_elapsed(began.elapsed()));
            bar.set_style(if total == 0 { &uncounted } else { &counted }.clone());
            bar.set_message(title);
            bar.update(|bar| {
                bar.set_len(total as u64);
                bar.set_pos(done as u64);
            });
        }
        drop(state);
        thread::sleep(FRAME);
    }
}

/// Takes the bar away before it writes.
pub struct Clearing<W>(pub W);

impl<W: Write> Write for Clearing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        clear();
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

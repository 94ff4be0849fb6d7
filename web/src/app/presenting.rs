//! Presenting: a lesson or a scenario as slides, each of which has its board.
//!
//! A lesson is played afresh, apart from the reader's own attempt. A scenario is only looked at, moment by moment.

use std::sync::Arc;

use leptos::prelude::*;
use skewlab_view::{Challenge, LessonStep, Words};

use super::App;
use super::documents::show_fragment;
use super::lessons::{OpenLesson, Purpose};
use crate::host::{self, teaching};

#[derive(Clone, Copy, PartialEq)]
pub enum Slide {
    Start,
    /// A step's note and question, before it has run. Steps count from 0.
    Before(usize),
    After(usize),
    Answer(usize),
    /// With this many hints.
    Challenge(usize),
    Solution,
}

#[derive(PartialEq)]
pub struct Deck {
    pub introduction: Option<Words>,
    pub steps: Vec<LessonStep>,
    pub challenge: Option<Challenge>,
    pub slides: Vec<Slide>,
    is_lesson: bool,
}

impl Deck {
    fn new(introduction: Option<Words>, steps: Vec<LessonStep>, challenge: Option<Challenge>, is_lesson: bool) -> Self {
        let mut slides = vec![Slide::Start];
        for (at, step) in steps.iter().enumerate() {
            slides.extend((step.note.is_some() || step.quiz.is_some()).then_some(Slide::Before(at)));
            slides.push(Slide::After(at));
            slides.extend((step.why.is_some() || step.quiz.is_some()).then_some(Slide::Answer(at)));
        }
        if let Some(challenge) = &challenge {
            slides.extend((0..=challenge.hints.len()).map(Slide::Challenge));
            slides.extend((!challenge.solution.is_empty()).then_some(Slide::Solution));
        }
        Self { introduction, steps, challenge, slides, is_lesson }
    }

    /// How many steps have run on a slide, and whether the solution has.
    fn played(&self, slide: usize) -> (usize, bool) {
        match self.slides[slide] {
            Slide::Start => (0, false),
            Slide::Before(at) => (at, false),
            Slide::After(at) | Slide::Answer(at) => (at + 1, false),
            Slide::Challenge(_) => (self.steps.len(), false),
            Slide::Solution => (self.steps.len(), true),
        }
    }

    fn slide_after(&self, steps: usize) -> usize {
        (0..self.slides.len()).find(|slide| self.played(*slide).0 >= steps.min(self.steps.len())).unwrap_or(0)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Presenting {
    pub is_on: RwSignal<bool>,
    /// With the place of the slide that shows. `None` until the board is that slide's.
    pub shown: RwSignal<Option<(Arc<Deck>, usize)>>,
}

impl App {
    /// Starts or ends presenting, with whatever is showing once the jobs before are done.
    pub(super) fn set_presenting(self, is_on: bool) {
        self.presenting.shown.set(None);
        self.presenting.is_on.set(is_on);
        teaching::keep_presenting(is_on);
        if is_on {
            self.enqueue(self.make_deck(host::linked_step().unwrap_or(0)));
        }
    }

    pub fn present(self) {
        self.select(None);
        self.set_presenting(true);
    }

    pub fn stop_presenting(self) {
        self.set_presenting(false);
        show_step_in_address(None);
        self.enqueue(async move {
            if let Some(open) = self.lessons.open.get_untracked().filter(|open| open.purpose == Purpose::Presented) {
                self.enter(OpenLesson { purpose: Purpose::Own, ..OpenLesson::clone(&open) }).await;
            } else {
                host::lessons::bring_into_view("#present", !host::is_embed());
            }
        });
    }

    async fn make_deck(self, steps: usize) {
        if !self.presenting.is_on.get_untracked() {
            return;
        }
        let (mut written, open) = (None, self.lessons.open.get_untracked());
        if let Some(open) = open.as_ref().filter(|open| open.purpose == Purpose::Own) {
            self.enter(OpenLesson::clone(open)).await;
        } else if open.is_none() && self.scenario.read_untracked().has_words {
            let source = self.editor().text();
            written = self.read_lesson(&source).await.ok();
            if let Some(lesson) = written.take_if(|lesson| lesson.is_for_a_reader) {
                self.enter(OpenLesson::own(None, source, lesson)).await;
            }
        }
        let deck = match self.lessons.open.get_untracked().filter(|open| open.purpose == Purpose::Presented) {
            Some(open) => {
                let lesson = open.lesson.clone();
                Deck::new(lesson.introduction, lesson.steps, lesson.challenge, true)
            }
            None => Deck::new(None, written.map_or_else(|| self.bare_steps(), |it| it.steps), None, false),
        };
        let slide = deck.slide_after(steps);
        if !deck.is_lesson {
            self.moment.set(self.moment_after(deck.played(slide).0));
            self.fetch_board().await;
            self.moved.update(|moved| moved.clear());
        } else if slide > 0 {
            self.rewind_lesson(deck.played(slide).0, false);
        }
        if self.presenting.is_on.get_untracked() {
            show_step_in_address(Some(deck.played(slide).0));
            self.presenting.shown.set(Some((Arc::new(deck), slide)));
        }
    }

    fn bare_steps(self) -> Vec<LessonStep> {
        let bare = |command: &String| LessonStep { command: command.clone(), note: None, quiz: None, why: None };
        self.scenario.read_untracked().steps.iter().map(|step| bare(&step.command)).collect()
    }

    fn moment_after(self, steps: usize) -> usize {
        self.scenario.read_untracked().timeline.moments.partition_point(|moment| moment.step <= steps).saturating_sub(1)
    }

    /// Goes this many slides on or back, as far as there are any.
    pub fn turn_slides(self, by: isize) {
        let Some((deck, from)) = self.presenting.shown.get_untracked() else { return };
        let to = from.saturating_add_signed(by).min(deck.slides.len() - 1);
        let (steps, with_solution) = deck.played(to);
        if deck.played(from) != (steps, with_solution) {
            // An open inspector would explain the next answer.
            self.select(None);
            if deck.is_lesson {
                self.rewind_lesson(steps, with_solution)
            } else {
                self.go_to(self.moment_after(steps))
            }
            show_step_in_address(Some(steps));
        }
        self.presenting.shown.set(Some((deck, to)));
    }

    /// A change made while a scenario is presented takes its slides along: to the new step, if it added one.
    pub(super) fn keep_slides_with_text(self) {
        Effect::new(move || {
            let scenario = self.scenario.read();
            let Some((deck, slide)) = self.presenting.shown.get_untracked().filter(|(deck, _)| !deck.is_lesson) else {
                return;
            };
            let has_same_steps =
                scenario.steps.iter().map(|it| &it.command).eq(deck.steps.iter().map(|it| &it.command));
            match has_same_steps {
                true => self.go_to(self.moment_after(deck.played(slide).0)),
                false => self.enqueue(self.make_deck(usize::MAX)),
            }
        });
    }
}

/// So that a reload comes back to it.
fn show_step_in_address(steps: Option<usize>) {
    teaching::keep_step(steps.filter(|steps| *steps > 0));
    show_fragment(&host::fragment(), true);
}
